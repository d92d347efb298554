//! What must hold for any input, one file for each kind of input.

mod answers;
mod bundles;
mod citations;
mod comparison;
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
        "dates" => |input| as_text(input, values::check_date),
        "coordinates" => |input| as_text(input, values::check_place),
        "citations" => |input| as_text(input, citations::check),
        "queries" => |input| as_text(input, queries::check),
        "rulesets" => |input| as_text(input, rulesets::check),
        "replays" => {
            replays::write_seeds();
            |input| as_text(input, replays::check)
        }
        "comparison" => |input| as_text(input, comparison::check),
        "answers" => |input| as_text(input, answers::check),
        _ => panic!("FUZZ_TARGET={name} names no target"),
    }
}

fn as_text(input: &[u8], check: fn(&str)) -> Corpus {
    str::from_utf8(input).map_or(Corpus::Reject, |text| {
        check(text);
        Corpus::Keep
    })
}
