//! What someone changed in a record's form, set against what others have changed since it was opened.

use itertools::Itertools;
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use super::Submission;
use crate::archive::{Archive, Change, Revision};
use crate::record::{Field, Fields, Record};
use crate::web::Failure;

/// Sets a record's fields apart from the form's own, since a scholar's column may have any name.
const PREFIX: &str = "field:";
/// These do not come through in the name of a part of an upload.
const UNSAFE: &AsciiSet = &CONTROLS.add(b'"').add(b'\\').add(b'%');

/// A field's name as a form gives it.
pub fn key(field: &Field) -> String {
    utf8_percent_encode(field.name(), UNSAFE).collect()
}

/// The field that a control of the form holds.
pub fn field_of(control: &str) -> Option<Field> {
    let name = percent_decode_str(control.strip_prefix(PREFIX)?);
    Some(Field::from_name(&name.decode_utf8_lossy()))
}

pub fn typed(form: &Submission) -> Fields {
    form.fields()
        .filter_map(|(name, text)| Some((field_of(name)?, text.replace("\r\n", "\n"))))
        .collect()
}

/// Browsers rewrite line ends, and that is no correction.
fn text_in_form(record: &Record, field: &Field) -> String {
    let text = record.text(field).unwrap_or_default();
    text.replace("\r\n", "\n").replace('\r', "\n")
}

#[derive(Default)]
pub struct Edits {
    /// The texts that this person changed and the record does not have yet.
    pub fields: Fields,
    /// Those of them that someone else changed too, with the other's change. Nothing is saved until each is decided.
    pub clashes: Vec<(Field, Change)>,
    /// Whether an edit was dropped, since the other's text was chosen or is the same.
    pub gave_way: bool,
}

impl Edits {
    pub fn of(form: &Submission, archive: &Archive, latest: &Revision) -> Result<Self, Failure> {
        let (mut edits, typed) = (Self::default(), typed(form));
        if typed.is_empty() {
            return Ok(edits);
        }
        let id = &latest.record.id;
        let number = form.number("revision")?;
        let seen = archive.revision(id, number)?.record;
        for (field, own) in typed {
            let (before, now) = (
                text_in_form(&seen, &field),
                text_in_form(&latest.record, &field),
            );
            // The form may have been opened before its text was suppressed.
            if own == before
                || (seen.suppressed.contains_key(&field)
                    && archive.had_text(id, number, &field, &own)?)
            {
                continue;
            }
            let key = key(&field);
            // A choice holds only for the text that it was made against.
            let choice = (before == now).then(|| form.text(&format!("take:{key}")));
            if own == now || choice == Some("theirs") {
                edits.gave_way = true;
                continue;
            }
            let undecided = choice != Some("mine") && form.all("clash").contains(&key.as_str());
            if before != now || undecided {
                let change = last_change(&archive.history(id)?, &field);
                let change = change.unwrap_or_else(|| latest.change.clone());
                edits.clashes.push((field.clone(), change));
            }
            edits.fields.insert(field, own);
        }
        Ok(edits)
    }
}

fn last_change(history: &[Revision], field: &Field) -> Option<Change> {
    let mut steps = history.iter().rev().tuple_windows();
    let (after, _) =
        steps.find(|(after, before)| after.record.text(field) != before.record.text(field))?;
    Some(after.change.clone())
}
