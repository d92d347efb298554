//! A record's conflicts between co-authors, open or settled. Its revisions show only the texts that it took.

use super::history::{History, Known};
use super::log::Log;
use super::screen::Screen;
use super::versions::same;
use crate::archive::{Archive, Change, Result};
use crate::import::bundle::{Kind, Subject, Write};
use crate::record::Field;
use crate::record::notice::SUPPRESSED;
use crate::store::{arrivals, changes};

/// One person's text for a field that two changed unknown to each other.
pub struct Contested {
    pub field: Field,
    pub text: String,
    pub change: Change,
    /// Whether it was chosen with both texts in view.
    pub settles: bool,
}

type Version<'a> = (&'a Known, &'a Write);

fn follows(later: &Version, earlier: &Version) -> bool {
    later.1.after.contains(&earlier.0.entry.change)
}

fn are_rivals(one: &Version, other: &Version) -> bool {
    one.1.corrected
        && other.1.corrected
        && !same(&one.1.text, &other.1.text)
        && !follows(one, other)
        && !follows(other, one)
}

/// The rivals among one part's versions, and the first to follow each pair of them, which is marked.
fn contested<'a>(all: &[Version<'a>]) -> Vec<(Version<'a>, bool)> {
    let mut marks = vec![None; all.len()];
    for (at, one) in all.iter().enumerate() {
        for (other_at, other) in all[..at].iter().enumerate() {
            if are_rivals(one, other) {
                marks[at].get_or_insert(false);
                marks[other_at].get_or_insert(false);
                let settles = |own: &Version| follows(own, one) && follows(own, other);
                if let Some(settling) = all.iter().position(settles) {
                    marks[settling] = Some(true);
                }
            }
        }
    }
    let marked = all.iter().zip(marks);
    marked
        .filter_map(|(own, mark)| Some((*own, mark?)))
        .collect()
}

impl Archive {
    /// By field, and oldest first.
    pub fn contested(&self, id: &str) -> Result<Vec<Contested>> {
        let subject = Subject::new(Kind::Record, id);
        self.read(|db| {
            let mut found = Vec::new();
            if arrivals::of_subject(db, &subject.to_string())?.is_empty() {
                return Ok(found);
            }
            let (log, screen) = (Log::read(db, i32::MAX)?, Screen::read(db)?);
            let history = History::of(db, &log, &subject)?;
            for part in history.parts() {
                let Some(field) = part.field() else { continue };
                let all = history.counting().filter_map(|known| {
                    Some((
                        known,
                        known.entry.writes.iter().find(|own| own.part == *part)?,
                    ))
                });
                for ((known, write), settles) in contested(&Vec::from_iter(all)) {
                    let change = known.logged_as.map(|own| changes::find(db, own));
                    let Some(change) = change.transpose()?.flatten() else {
                        continue;
                    };
                    let text = match screen.conceals(db, &subject, write, history.text(part))? {
                        true => SUPPRESSED.to_owned(),
                        false => part.fields(&write.text).remove(field).unwrap_or_default(),
                    };
                    found.push(Contested {
                        field: field.clone(),
                        text,
                        change,
                        settles,
                    });
                }
            }
            Ok(found)
        })
    }
}
