mod behaviour;
#[rustfmt::skip]
mod generated;

use provider_runtime::Diagnostic;

#[global_allocator]
static ALLOCATOR: provider_runtime::Allocator = provider_runtime::Allocator;

fn main() -> std::process::ExitCode {
    provider_runtime::run(generated::provider())
}

/// The error of a hook that is still to be written. Delete it with its last use.
#[track_caller]
fn not_written(hook: &str) -> Diagnostic {
    let file = std::panic::Location::caller().file();
    Diagnostic::error("Not written yet", format!("The provider's `{hook}` goes into {file}."))
}
