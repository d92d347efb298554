//! Ruleset files.

use std::sync::LazyLock;

use regex::Regex;

use super::{Batch, opening};
use crate::record::pattern;
use crate::ruleset::Ruleset;

static KEY: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(?mi)^\s*(?:(?:family|evidence)\s*=|\[\s*rules\s*[.\]])"#));

pub fn recognise(text: &str) -> bool {
    KEY.is_match(opening(text))
}

pub fn read(text: &str, batch: &mut Batch) {
    batch.format = "ruleset";
    if let Some(line) = text.lines().position(crate::record::notice::is_in) {
        let fault = "Notices stand here for words of the ruleset that could not be shown, so this file is not the ruleset. Import the file that it was made from.";
        return batch.error(format!("line {}", line + 1), fault);
    }
    match Ruleset::parse(text) {
        Ok(ruleset) => batch.rulesets.push(ruleset),
        Err(faults) => {
            for fault in faults {
                batch.error(
                    format!("line {}, column {}", fault.line, fault.column),
                    fault.message,
                );
            }
        }
    }
}
