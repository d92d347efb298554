//! Each folder of `src/` imports only those above it.

use std::fs;
use std::path::Path;

use regex::Regex;

/// The order of the table in `docs/dev/architecture.md`.
const ORDER: &str = "text record gazetteer rule game ruleset play experiment claim compare import export chat store archive web publish cli";

fn rank(folder: &str) -> Option<usize> {
    ORDER.split(' ').position(|known| known == folder)
}

/// The later folders that a file names. `depth` is how many `super`s lead from it to the crate's root.
fn against_the_order(folder: &str, depth: usize, code: &str) -> Vec<String> {
    let path = format!(r"(?:\bcrate::|(?:\bsuper::){{{depth}}})(\{{[^;]*|\w+)");
    let (path, word) = (
        Regex::new(&path).unwrap(),
        Regex::new(r"(?:^|[{,]\s*)(\w+)").unwrap(),
    );
    // Tests may reach further.
    let code = code.split("#[cfg(test)]\nmod tests {").next().unwrap();
    path.captures_iter(code)
        .flat_map(|found| word.captures_iter(found.get(1).unwrap().as_str()))
        .map(|name| name[1].to_owned())
        .filter(|name| rank(name) > rank(folder))
        .collect()
}

fn walk(folder: &str, path: &Path, depth: usize, faults: &mut Vec<String>) {
    let name = path.file_name().unwrap().to_str().unwrap();
    if name == "tests" || name == "tests.rs" {
        return;
    }
    if path.is_dir() {
        for entry in fs::read_dir(path).unwrap() {
            walk(folder, &entry.unwrap().path(), depth + 1, faults);
        }
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        let depth = depth - usize::from(name == "mod.rs");
        let later = against_the_order(folder, depth, &fs::read_to_string(path).unwrap());
        faults.extend(
            later
                .iter()
                .map(|later| format!("{} imports {later}", path.display())),
        );
    }
}

#[test]
fn each_folder_imports_only_those_above_it() {
    let mut faults = Vec::new();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap() {
        let path = entry.unwrap().path();
        let folder = path.file_stem().unwrap().to_str().unwrap();
        if !["lib", "main"].contains(&folder) {
            assert!(
                rank(folder).is_some(),
                "give {folder} its place in the order"
            );
            walk(folder, &path, 1, &mut faults);
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn an_import_against_the_order_is_seen_however_it_is_written() {
    for code in [
        "use crate::web::Site;",
        "use crate::{text::Span, web::Site};",
        "let site = super::super::web::Site::new();",
    ] {
        assert_eq!(against_the_order("play", 2, code), ["web"], "{code}");
    }
    assert!(against_the_order("play", 2, "use crate::game::Game; use super::web;").is_empty());
}
