//! What must hold for any input, one file for each kind of input.

mod answers;
mod bundles;
mod citations;
mod comparison;
mod custom;
mod files;
mod queries;
mod replays;
mod rulesets;
mod values;

use libfuzzer_sys::Corpus;

/// Panics at a fault. An input that is not of its kind is rejected, so that the fuzzer does not wander off.
pub type Target = fn(&[u8]) -> Corpus;

pub fn named(name: &str) -> Target {
    match name {
        "pages" => |input| files::check(input, &["Ludii portal page"]),
        "html" => |input| files::check(input, &["Ludii portal page (HTML)"]),
        "dump" => |input| files::check(input, &["Ludii Games Database"]),
        "sheets" => |input| files::check(input, &["CSV", "TSV", "JSON", "JSON Lines"]),
        "workbooks" => files::check_workbook,
        "bundles" => bundles::check,
        "zips" => {
            write_seeds(bundles::zips());
            bundles::check_zip
        }
        "dates" => {
            write_seeds(values::dates());
            |input| as_text(input, values::check_date)
        }
        "places" => |input| as_text(input, values::check_place),
        "citations" => |input| as_text(input, citations::check),
        "queries" => |input| as_text(input, queries::check),
        "rulesets" => |input| as_text(input, rulesets::check),
        "custom" => {
            write_seeds(custom::seeds());
            |input| as_text(input, custom::check)
        }
        "replays" => {
            write_seeds(replays::seeds());
            |input| as_text(input, replays::check)
        }
        "comparison" => |input| as_text(input, comparison::check),
        "answers" => |input| as_text(input, answers::check),
        _ => panic!("FUZZ_TARGET={name} names no target"),
    }
}

/// First inputs that are made from the project's own files, so that they keep up with them.
fn write_seeds(seeds: impl Iterator<Item = impl AsRef<[u8]>>) {
    let Some(folder) = std::env::var_os("FUZZ_SEEDS") else {
        return;
    };
    for (number, seed) in seeds.enumerate() {
        let file = std::path::Path::new(&folder).join(format!("seed-{number}"));
        std::fs::write(file, seed).expect("a folder to write in");
    }
}

fn as_text(input: &[u8], check: fn(&str)) -> Corpus {
    str::from_utf8(input).map_or(Corpus::Reject, |text| {
        check(text);
        Corpus::Keep
    })
}
