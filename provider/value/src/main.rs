mod behaviour;
mod carry;
#[rustfmt::skip]
mod generated;
mod question;

fn main() -> std::process::ExitCode {
    provider_runtime::run(generated::provider())
}
