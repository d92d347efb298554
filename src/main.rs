fn main() -> std::process::ExitCode {
    ludarium::run()
}
