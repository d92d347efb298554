//! The command `find`.

use std::ffi::OsString;

use itertools::Itertools;

use super::filters::Filters;
use super::output::to_standard_output;
use super::{Context, Outcome, say, tell};
use crate::archive::importing::count;
use crate::export::Format;
use crate::record::one_line;

const BATCH: usize = 256;

#[derive(clap::Args)]
pub struct Find {
    /// Words, "phrases" and prefixes* that a record must have; also this OR that, and -word
    words: Vec<String>,
    #[command(flatten)]
    filters: Filters,
}

/// In `find tiger -goat`, the last is a word and not four options. A space before it tells clap so.
pub fn with_excluded_words(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut is_find = false;
    let mark = |argument: OsString| {
        is_find |= argument == "find";
        let text = argument.to_str().filter(|_| is_find).unwrap_or_default();
        match text.strip_prefix('-') {
            Some(word) if word.len() > 1 && !word.starts_with('-') && !word.starts_with("q=") => {
                format!(" {text}").into()
            }
            _ => argument,
        }
    };
    arguments.map(mark).collect()
}

impl Find {
    pub fn run(self, context: &Context) -> Outcome {
        let mut query = self.filters.query()?;
        query.set("q", &self.words.join(" "))?;
        let archive = context.open()?;
        if context.json {
            let export = archive.prepare_export(&query)?;
            return to_standard_output(|out| archive.export(&export, Format::Json, out));
        }
        let matches = archive.select(&query)?;
        for rows in matches.rows().collect_vec().chunks(BATCH) {
            let revisions = archive.recent_revisions(rows)?;
            let stated = archive.stated_rules(&matches, &revisions)?;
            for (record, stated) in revisions.iter().map(|own| &own.record).zip(stated) {
                let date = record.date.iter().join("");
                let words = stated.iter().map(|own| {
                    let text: String = own.excerpt.pieces.iter().map(|own| &*own.0).collect();
                    format!(
                        "\t{} ({}): {}",
                        own.label,
                        own.excerpt.label(),
                        one_line(&text)
                    )
                });
                say(format_args!(
                    "{}\t{}\t{}\t{date}{}",
                    record.id,
                    record.game,
                    record.kind.as_deref().unwrap_or_default(),
                    words.collect::<String>()
                ))?;
            }
        }
        tell(count(matches.total(), "record"));
        if let Some((name, _)) = matches.nearest_name() {
            tell(format_args!("Did you mean “{name}”?"));
        }
        Ok(())
    }
}
