use std::process::ExitCode;

fn main() -> ExitCode {
    tf_unknowns::subcommands::main()
}
