//! Ruleset files.

use std::sync::LazyLock;

use regex::Regex;

use super::{Batch, opening};
use crate::record::pattern;
use crate::ruleset::{Fault, Ruleset};

static KEY: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(?mi)^\s*(?:(?:family|evidence)\s*=|\[\s*rules\s*[.\]])"#));

pub fn recognise(text: &str) -> bool {
    KEY.is_match(opening(text))
}

pub fn read(text: &str, batch: &mut Batch) {
    batch.format = "ruleset";
    if let Some(fault) = Fault::of_notices(text) {
        return batch.error(format!("line {}", fault.line), fault.message);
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
