//! Cargo cannot see that these folders are embedded, so a new file in one must trigger a rebuild.

fn main() {
    for folder in ["migrations", "evidence", "superseded", "static"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
