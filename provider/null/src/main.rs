mod behaviour;
#[rustfmt::skip]
mod generated;

fn main() -> std::process::ExitCode {
    provider_runtime::run(generated::provider())
}
