//! The `clearway` command.

fn main() -> std::process::ExitCode {
    clearway_cli::main()
}
