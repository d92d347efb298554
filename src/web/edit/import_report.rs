//! The part of an import's page that tells what changes, and lets the curator choose between two texts.

use askama::Template;

use super::Submission;
use crate::archive::difference::{self, Edit, Run};
use crate::archive::importing::{Held, Preference, Report};
use crate::record::Field;
use crate::web::address;

/// Longer lists are cut, and say so.
pub const LISTED: usize = 300;
/// Of a long stretch that two texts share, this many letters show at each end.
const CONTEXT: usize = 60;

#[derive(Template)]
#[template(path = "edit/import_report.html")]
pub struct ImportReport<'a> {
    pub report: &'a Report,
    /// Nothing is stored yet, so new records have no page, and choices are still open.
    pub is_preview: bool,
}

impl ImportReport<'_> {
    fn has_clashes(&self) -> bool {
        self.report.conflicts.iter().any(|own| own.by.is_some())
    }

    /// Each list with its heading and what it means.
    fn held(&self) -> [(&'static str, &'static str, &[Held]); 2] {
        [
            (
                "Conflicts",
                "The file and the archive have each changed these. The archive’s text stays, and the conflict stays open until someone settles it.",
                &self.report.conflicts,
            ),
            (
                "Later edits that stay",
                "Here the file has a text that has since been replaced, so it is not put back.",
                &self.report.kept,
            ),
        ]
    }
}

/// What the ticks of a preview ask for.
pub fn preference(form: &Submission) -> Preference {
    Preference {
        everywhere: !form.text("prefer-file").is_empty(),
        fields: form.all("take").map(str::to_owned).collect(),
    }
}

pub fn label(field: &str) -> String {
    Field::from_name(field).label().to_owned()
}

/// Each of two texts as runs, with what only it has marked, and long shared stretches cut short.
pub fn sides(one: &str, other: &str) -> [Vec<Run>; 2] {
    let runs = difference::words(one, other);
    [Edit::Added, Edit::Removed].map(|left_out| {
        let own = runs.iter().filter(|run| run.edit != left_out);
        own.map(|run| Run {
            edit: run.edit,
            text: if run.edit == Edit::Kept {
                shortened(&run.text)
            } else {
                run.text.clone()
            },
        })
        .collect()
    })
}

fn shortened(text: &str) -> String {
    if text.len() < 3 * CONTEXT {
        return text.to_owned();
    }
    let start = &text[..text.floor_char_boundary(CONTEXT)];
    let end = &text[text.ceil_char_boundary(text.len() - CONTEXT)..];
    let start = start.rsplit_once(' ').map_or(start, |(words, _)| words);
    let end = end.split_once(' ').map_or(end, |(_, words)| words);
    format!("{start} […] {end}")
}
