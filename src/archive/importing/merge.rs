//! Decides, field by field, between a file's text and the archive's.

use crate::archive::{Correction, File, Result, Revision, corrections, difference};
use crate::import::FileRecord;
use crate::record::{Field, Fields, Record};
use crate::store::corrections::{Departure, Kind};
use crate::store::{Db, revisions};

/// Files that are versions of one another. Each knows what the earlier ones said, but not what others did.
#[derive(Clone, Copy, PartialEq)]
pub enum Lineage<'a> {
    /// The database and its portal, whatever their files are called.
    Ludii,
    Named(&'a str),
}

impl<'a> Lineage<'a> {
    pub fn new(format: &str, name: &'a str) -> Self {
        if format.starts_with("Ludii") {
            Self::Ludii
        } else {
            Self::Named(name)
        }
    }

    fn of(revision: &'a Revision) -> Option<Self> {
        let File { format, name, .. } = &revision.origin.as_ref()?.file;
        Some(Self::new(format, name))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Take,
    /// The file has a text that has since been replaced, or turned down.
    Keep,
    /// The file and the archive have each changed the field, and neither knew of the other.
    Conflict,
}

pub struct Dispute {
    pub field: Field,
    /// The file's text.
    pub text: String,
    pub outcome: Outcome,
}

/// A record as a file gives it, beside all that the archive has had of it.
pub struct Merge<'a> {
    from_file: &'a FileRecord,
    lineage: Lineage<'a>,
    last: &'a Revision,
    /// What the record would be if the file had its way.
    given: Record,
    /// Each revision with what the file would have made of it. Empty if the file changes nothing.
    history: Vec<(Revision, Record)>,
    departures: Vec<Departure>,
    corrections: Vec<Correction>,
}

impl<'a> Merge<'a> {
    pub fn new(
        db: &mut Db,
        from_file: &'a FileRecord,
        lineage: Lineage<'a>,
        last: &'a Revision,
    ) -> Result<Self> {
        let id = &last.record.id;
        let applied = |record: &Record| record.updated(&from_file.fields_over(record));
        let given = applied(&last.record);
        let mut history = Vec::new();
        if given != last.record {
            for revision in revisions::unmasked::history(db, id)? {
                let given = applied(&revision.record);
                history.push((revision, given));
            }
        }
        Ok(Self {
            from_file,
            lineage,
            last,
            given,
            history,
            departures: corrections::departures(db, id, i32::MAX)?,
            corrections: corrections::in_force(db, id, i32::MAX)?,
        })
    }

    /// The fields on which the file and the archive disagree.
    pub fn disputes(&self) -> Vec<Dispute> {
        let mut disputes: Vec<Dispute> = Vec::new();
        for field in difference::changed_fields(&self.last.record, &self.given) {
            let text = self.given.text(&field).unwrap_or_default().into_owned();
            let mut outcome = self.decide(&field, &text);
            if field == Field::SourceUrls {
                if !self.from_file.fields.contains_key(&field) {
                    continue;
                }
                // The links are those of the file's sources, and would go to the wrong ones.
                let is_held =
                    |own: &Dispute| own.field == Field::Source && own.outcome != Outcome::Take;
                if outcome == Outcome::Take && disputes.iter().any(is_held) {
                    outcome = Outcome::Conflict;
                }
            }
            disputes.push(Dispute {
                field,
                text,
                outcome,
            });
        }
        disputes
    }

    fn decide(&self, field: &Field, text: &str) -> Outcome {
        let base = self.base();
        let since = &self.history[base.unwrap_or(0)..];
        let was_replaced = since
            .iter()
            .any(|(revision, given)| revision.record.text(field) == given.text(field));
        let is_untouched =
            |base: usize| self.history[base].0.record.text(field) == self.last.record.text(field);
        match base {
            _ if was_replaced => Outcome::Keep,
            Some(base) if is_untouched(base) && !self.was_turned_down(field, text, base) => {
                Outcome::Take
            }
            _ if self.was_turned_down(field, text, 0) => Outcome::Keep,
            Some(_) => Outcome::Conflict,
            None if self.correction(field).is_some() || self.was_edited_by_another(field) => {
                Outcome::Conflict
            }
            None => Outcome::Take,
        }
    }

    /// Where in the history the revision stands that the row was exported from.
    fn base(&self) -> Option<usize> {
        let exported = self.from_file.exported.as_ref()?;
        // An export of another archive counts its own revisions. A time that a spreadsheet has rewritten tells nothing.
        let at = exported.at.as_ref().filter(|at| at.ends_with('Z'));
        self.history
            .iter()
            .position(|(Revision { number, change, .. }, _)| {
                *number == exported.revision
                    && exported.change.is_none_or(|own| own == change.id)
                    && at.is_none_or(|own| *own == change.at)
            })
    }

    /// Whether the row is no export of the record, and no version of its file has given the record before.
    pub fn is_from_a_stranger(&self) -> bool {
        let mut lineages = self.history.iter().map(|(own, _)| Lineage::of(own));
        self.base().is_none() && !lineages.any(|own| own == Some(self.lineage))
    }

    fn correction(&self, field: &Field) -> Option<&Correction> {
        self.corrections.iter().find(|own| own.field == *field)
    }

    /// Whether someone has seen this text in a conflict, after the given revision, and ruled against it.
    fn was_turned_down(&self, field: &Field, text: &str, since: usize) -> bool {
        let after = self.history[since].0.change.id;
        self.departures.iter().any(|own| {
            own.kind == Kind::Corrected
                && own.field == *field
                && own.upstream == text
                && own.change.id > after
        })
    }

    /// Whether the present text came from another file, after this file had given the record.
    fn was_edited_by_another(&self, field: &Field) -> bool {
        let present = self.last.record.text(field);
        let before_edit = self
            .history
            .array_windows()
            .rposition(|[(before, _), (edit, _)]| {
                edit.origin.is_some()
                    && edit.record.text(field) == present
                    && before.record.text(field) != present
            });
        let is_own =
            |(revision, _): &(Revision, Record)| Lineage::of(revision) == Some(self.lineage);
        before_edit.is_some_and(|at| {
            !is_own(&self.history[at + 1]) && self.history[..=at].iter().any(is_own)
        })
    }

    /// The texts of the disputes that the file has won.
    pub fn taken(&self, disputes: &[Dispute]) -> Fields {
        let taken = disputes.iter().filter(|own| own.outcome == Outcome::Take);
        let mut fields: Fields = taken
            .map(|own| (own.field.clone(), own.text.clone()))
            .collect();
        let links = Field::SourceUrls;
        if fields.contains_key(&Field::Source) && !disputes.iter().any(|own| own.field == links) {
            let text = self.given.text(&links).unwrap_or_default().into_owned();
            fields.insert(links, text);
        }
        fields
    }

    /// What the import must note of the record's corrections: each as a field, a kind and the file's text.
    pub fn notes(&self, disputes: &[Dispute]) -> Vec<(Field, Kind, String)> {
        let mut notes = Vec::new();
        for Dispute {
            field,
            text,
            outcome,
        } in disputes
        {
            let correction = self.correction(field);
            let kind = match outcome {
                Outcome::Take if correction.is_some() => Kind::Lapsed,
                Outcome::Conflict if !self.is_noted(field, text) => match self.base() {
                    Some(_) => Kind::Returned,
                    None => Kind::Conflict,
                },
                _ => continue,
            };
            notes.push((field.clone(), kind, text.clone()));
        }
        for correction in &self.corrections {
            let field = &correction.field;
            if self.withdraws_conflict(correction) && !notes.iter().any(|(own, ..)| own == field) {
                let text = self.given.text(field).unwrap_or_default().into_owned();
                notes.push((field.clone(), Kind::Settled, text));
            }
        }
        notes
    }

    fn is_noted(&self, field: &Field, text: &str) -> bool {
        let conflict = self.correction(field).and_then(|own| own.conflict.as_ref());
        conflict.is_some_and(|(noted, _)| noted == text)
    }

    /// Whether the file no longer has the text of an open conflict, but the correction's or the one before it.
    /// Our own export says nothing of that, and no file speaks for someone whose sheet came back.
    fn withdraws_conflict(&self, correction: &Correction) -> bool {
        let field = &correction.field;
        let text = self.given.text(field).unwrap_or_default();
        let last = self.departures.iter().rfind(|own| own.field == *field);
        last.is_some_and(|last| last.kind == Kind::Conflict)
            && self.from_file.exported.is_none()
            && self.from_file.fields.contains_key(field)
            && (text == correction.upstream
                || text == self.last.record.text(field).unwrap_or_default())
    }
}

/// A stored record with the texts that it takes from a file's, and the file's doubts about those.
pub fn merged(stored: &Record, taken: &Fields, from_file: &Record) -> Record {
    let mut record = stored.updated(taken);
    for doubt in &from_file.warnings {
        if taken.contains_key(&doubt.field) && !record.warnings.contains(doubt) {
            record.warnings.push(doubt.clone());
        }
    }
    record
}
