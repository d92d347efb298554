//! A data package of our own, zipped or unpacked. Only its records are read.

use std::collections::{HashMap, HashSet};
use std::io::Read;

use super::MAX_FILE_BYTES;
use super::folder::Folder;
use super::metered::Metered;

/// Its other files, which are worked out from the records or tell of them.
const DERIVED: [&str; 5] = [
    "datapackage.json",
    "sources.csv",
    "record_sources.csv",
    "rules.csv",
    "verdicts.csv",
];

/// The files that are not read, and a warning for each package whose reviews or rulesets stay behind.
pub fn derived_tables(folder: &mut dyn Folder) -> (HashSet<usize>, Vec<String>) {
    let paths = folder.paths().to_vec();
    let indexes: HashMap<&str, usize> = paths.iter().map(String::as_str).zip(0..).collect();
    let (mut derived, mut warnings) = (HashSet::new(), Vec::new());
    for root in paths
        .iter()
        .filter_map(|path| path.strip_suffix(DERIVED[0]))
    {
        let index = |name: &str| indexes.get(format!("{root}{name}").as_str()).copied();
        if index("records.csv").is_none() {
            continue;
        }
        derived.extend(DERIVED.into_iter().filter_map(index));
        let mut count = |table, heading, counts: fn(&[u8]) -> bool| {
            let table = index(table).and_then(|index| folder.open(index).ok());
            table.map_or(0, |table| count_rows(table, heading, counts))
        };
        let reviews = count("verdicts.csv", "origin", |origin| origin != b"suggestion");
        if reviews > 0 {
            warnings.push(format!("Only a data package's records are read. Its reviews ({reviews} in verdicts.csv) were passed over. To bring them, import a bundle, or the review file that `ludarium compare` writes in the archive that they come from."));
        }
        let rules = count("rules.csv", "ruleset", |_| true);
        if rules > 0 {
            warnings.push(format!("Only a data package's records are read. The rules of its rulesets ({rules} in rules.csv) were passed over. To bring a ruleset that does not come with Ludarium, import a bundle, or its own file."));
        }
    }
    (derived, warnings)
}

fn count_rows(table: Box<dyn Read + '_>, heading: &str, counts: fn(&[u8]) -> bool) -> usize {
    const ROW_BYTES: u64 = 16 * 1024 * 1024;
    let (table, allowance) =
        Metered::new(table.take(MAX_FILE_BYTES), ROW_BYTES, "a row is too long");
    let mut table = csv::ReaderBuilder::new().flexible(true).from_reader(table);
    let headings = table.headers().ok();
    let Some(column) = headings.and_then(|all| all.iter().position(|own| own == heading)) else {
        return 0;
    };
    (table.byte_records().map_while(Result::ok))
        .inspect(|_| allowance.set(ROW_BYTES))
        .filter(|row| row.get(column).is_some_and(counts))
        .count()
}
