mod base64_ids;
mod behaviour;
mod characters;
mod draw;
#[rustfmt::skip]
mod generated;
mod password_hash;
mod stored_characters;
mod uuids;

#[global_allocator]
static ALLOCATOR: provider_runtime::Allocator = provider_runtime::Allocator;

fn main() -> std::process::ExitCode {
    provider_runtime::run(generated::provider())
}
