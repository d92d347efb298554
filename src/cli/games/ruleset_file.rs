//! Finds the ruleset that a command names, and shows a file's faults at their lines.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use crate::archive::Archive;
use crate::cli::{Context, Outcome, tell};
use crate::ruleset::{self, Fault, Ruleset};

/// A file if there is one by that name; otherwise from the archive or, without one, from those that are bundled.
pub fn find(name: &str, context: &Context) -> Outcome<Arc<Ruleset>> {
    let path = Path::new(name);
    if path.exists() && !path.is_dir() {
        return read(path).map(Arc::new);
    }
    let found = match context.open_if_any()? {
        Some(archive) => {
            archive.ruleset_must_stand(name).unwrap_or_else(tell);
            archive.ruleset(name, None)?
        }
        None => Archive::bundled_ruleset(name)?.map(Arc::new),
    };
    found.ok_or_else(|| format!("“{name}” is neither a ruleset file nor the id of a ruleset. The page /play lists the ids.").into())
}

/// A ruleset file, however it was saved.
pub fn read(file: &Path) -> Outcome<Ruleset> {
    let mut bytes = Vec::new();
    std::fs::File::open(file)
        .and_then(|opened| {
            opened
                .take(4 * ruleset::MAX_SIZE as u64)
                .read_to_end(&mut bytes)
        })
        .map_err(|error| format!("Cannot read {}: {error}.", file.display()))?;
    let text = crate::import::decode(&bytes).text;
    Ruleset::parse(&text).map_err(|faults| shown(file, &text, &faults).into())
}

/// Each fault above its own line of the file, with a mark under the place.
pub fn shown(file: &Path, text: &str, faults: &[Fault]) -> String {
    let show = |fault: &Fault| {
        let skipped = fault.column.saturating_sub(60);
        let line = text
            .lines()
            .nth(fault.line - 1)
            .unwrap_or_default()
            .replace('\t', " ");
        let line: String = line.chars().skip(skipped).take(100).collect();
        format!(
            "{}, {fault}\n    {line}\n    {:>width$}",
            file.display(),
            "^",
            width = fault.column - skipped
        )
    };
    itertools::join(faults.iter().map(show), "\n")
}
