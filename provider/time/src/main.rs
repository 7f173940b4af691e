mod behaviour;
mod duration;
#[rustfmt::skip]
mod generated;
mod imports;
mod timestamp;

fn main() -> std::process::ExitCode {
    provider_runtime::run(generated::provider())
}
