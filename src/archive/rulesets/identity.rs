//! Whether a ruleset may go by its id.

use crate::archive::{Result, suppression};
use crate::ruleset::Ruleset;
use crate::store::{self, Db, revisions};

const MAX_ID: usize = 200;

pub fn is_same_game(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

/// Why not, if the id cannot be used or is that of another record, or of another record's or game's ruleset.
pub fn belongs_elsewhere(db: &mut Db, ruleset: &Ruleset) -> Result<Option<String>> {
    let (id, evidence) = (ruleset.id(), ruleset.evidence());
    let mut stored = store::rulesets::revisions(db, id)?;
    stored.truncate(1);
    suppression::mask_listings(db, &mut stored)?;
    let Some(stored) = stored.pop() else {
        return Ok(
            if id.chars().count() > MAX_ID || id.contains(char::is_control) {
                Some(format!("an id is one line of at most {MAX_ID} characters"))
            } else if evidence != Some(id) && revisions::latest(db, id)?.is_some() {
                Some(format!(
                    "“{id}” is the id of another record; give this ruleset an id of its own"
                ))
            } else {
                None
            },
        );
    };
    let keeps_its_game = is_same_game(&stored.game, ruleset.game_name());
    let record = evidence
        .map(|id| revisions::latest(db, id))
        .transpose()?
        .flatten();
    let is_its_own = if stored.evidence.as_deref() == evidence {
        // The record's game may have been corrected since.
        keeps_its_game
            || record.is_some_and(|own| is_same_game(&own.record.game, ruleset.game_name()))
    } else {
        // Earlier versions stored a mistyped `evidence`, which must be open to mending.
        let earlier = stored
            .evidence
            .as_deref()
            .map(|id| revisions::latest(db, id));
        keeps_its_game
            && !stored.bundled
            && record.is_some()
            && matches!(earlier.transpose()?, Some(None))
    };
    let of_record = stored
        .evidence
        .map(|id| format!(" (record {id})"))
        .unwrap_or_default();
    Ok((!is_its_own).then(|| {
        format!(
            "“{id}” is the id of a ruleset for {}{of_record}, which this one would replace; give it an id of its own",
            stored.game
        )
    }))
}
