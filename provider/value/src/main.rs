mod assume;
mod behaviour;
mod carry;
mod elements;
#[rustfmt::skip]
mod generated;
mod json_text;
mod last_known;
mod question;
mod secret_hash;
mod stable_keys;
#[cfg(test)]
mod testing;

#[global_allocator]
static ALLOCATOR: provider_runtime::Allocator = provider_runtime::Allocator;

fn main() -> std::process::ExitCode {
    provider_runtime::run(generated::provider())
}
