use std::process::ExitCode;

fn main() -> ExitCode {
    tf_unknowns::command::main()
}
