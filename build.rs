use std::env;

/// What Linux and macOS give the main thread. Windows gives it 1 MiB unless the linker is told.
const STACK_BYTES: usize = 8 << 20;

fn main() {
    // Cargo cannot see that these folders are embedded, so a new file in one must trigger a rebuild.
    for folder in ["migrations", "evidence", "superseded", "static"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let is_msvc = env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|own| own == "msvc");
        let option = if is_msvc { "/STACK:" } else { "-Wl,--stack," };
        println!("cargo::rustc-link-arg-bins={option}{STACK_BYTES}");
    }
}
