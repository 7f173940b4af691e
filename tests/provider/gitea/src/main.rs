mod behaviour;
#[rustfmt::skip]
mod generated;

#[global_allocator]
static ALLOCATOR: provider_runtime::Allocator = provider_runtime::Allocator;

fn main() -> std::process::ExitCode {
    provider_runtime::run(generated::provider())
}
