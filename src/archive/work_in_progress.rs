//! Keeps the rulesets that are open in the editor. Only curators see them, and no export, index or history holds them.

use serde_json::Value;

use super::suppression::Hidden;
use super::{Archive, Error, Result, records};
use crate::record::Field;
use crate::ruleset::MAX_SIZE;
use crate::ruleset::authoring::{as_data, records_named, rewritten};
use crate::store::work_in_progress::{self as stored, Work};
use crate::store::{self, Db};

impl Archive {
    /// Gives the number of the new work. `base` is the stored revision that the text comes from.
    pub fn begin_work(&self, text: &str, base: Option<&str>, by: &str) -> Result<i32> {
        let work = Work {
            base: base.map(str::to_owned),
            ..Work::default()
        };
        Ok(self.write(|db| put(db, work, text.to_owned(), by))?.id)
    }

    pub fn work(&self, id: i32) -> Result<Work> {
        self.read(|db| open(db, id))
    }

    /// Each with whether it may be shown.
    pub fn all_work(&self) -> Result<Vec<(Work, bool)>> {
        self.read(|db| {
            let all = stored::all(db)?;
            let judged = |work: Work| match check_shown(db, &work) {
                Err(Error::Withheld(_)) => Ok((work, false)),
                outcome => outcome.map(|()| (work, true)),
            };
            all.into_iter().map(judged).collect()
        })
    }

    /// Makes the file say what `data` does. `version` is the one that the data was made from.
    pub fn edit_work(&self, id: i32, version: i32, data: &Value, by: &str) -> Result<Work> {
        self.write(|db| {
            let work = open(db, id)?;
            if work.version != version {
                return Err(Error::Outdated(
                    "This work was changed in another window, so your last step was not kept."
                        .into(),
                ));
            }
            let text = rewritten(&work.text, data).map_err(Error::Invalid)?;
            put(db, work, text, by)
        })
    }

    pub fn discard_work(&self, id: i32) -> Result<()> {
        self.write(|db| Ok(stored::remove(db, id)?))
    }
}

fn open(db: &mut Db, id: i32) -> Result<Work> {
    let gone = "This work is no longer open: it has been saved or discarded.";
    let work = stored::find(db, id)?.ok_or_else(|| Error::NotFound(gone.into()))?;
    check_shown(db, &work)?;
    Ok(work)
}

fn put(db: &mut Db, work: Work, text: String, by: &str) -> Result<Work> {
    if text.len() > MAX_SIZE {
        let most = MAX_SIZE / 1024;
        return Err(Error::Invalid(format!(
            "A ruleset may be at most {most} KiB long."
        )));
    }
    let mut work = Work {
        text,
        version: work.version + 1,
        seen: store::changes::latest_number(db)?,
        edited_by: by.to_owned(),
        edited_at: jiff::Timestamp::now().strftime("%F %T").to_string(),
        ..work
    };
    check_shown(db, &work)?;
    work.id = stored::put(db, &work)?;
    Ok(work)
}

/// Unfinished work may quote its records anywhere, and need not parse, so it is withheld whole where a ruleset is masked.
fn check_shown(db: &mut Db, work: &Work) -> Result<()> {
    for id in records_named(&as_data(&work.text).map_err(Error::Invalid)?) {
        let may_quote = |hidden: Hidden| {
            let mut since = (hidden.in_force.iter()).filter(|own| own.change.id > work.seen);
            let fields = [Field::Rules, Field::Content, Field::Game];
            since.any(|own| fields.iter().any(|field| own.hides(field)))
                || hidden.is_repeated_in(&work.text)
        };
        if records::is_withdrawn(db, &id)? || Hidden::of(db, &id)?.is_some_and(may_quote) {
            return Err(Error::Withheld(format!(
                "This work may hold words of {id} that are suppressed or withdrawn, so it cannot be shown or kept while they are."
            )));
        }
    }
    Ok(())
}
