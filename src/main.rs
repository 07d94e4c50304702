//! The `clearway` command.

fn main() -> std::process::ExitCode {
    clearway::cli::main()
}
