//! Withdraws and restores rulesets. Their revisions stay, for the games that cite them.

use itertools::Itertools;

use crate::archive::{Archive, Change, Error, Result, Signature, bundled};
use crate::ruleset::Ruleset;
use crate::store::{self, Db, changes, ruleset_withdrawals};

/// The change that withdrew a ruleset, unless it stands.
pub fn withdrawal(db: &mut Db, id: &str) -> Result<Option<Change>> {
    match ruleset_withdrawals::withdrawn(db, i32::MAX)?.get(id) {
        Some(&number) => Ok(changes::find(db, number)?),
        None => Ok(None),
    }
}

/// `Error::RulesetGone` if it is withdrawn.
pub fn must_stand(db: &mut Db, id: &str) -> Result<()> {
    withdrawal(db, id)?.map_or(Ok(()), |change| {
        Err(Error::RulesetGone {
            id: id.to_owned(),
            change: Box::new(change),
        })
    })
}

impl Archive {
    pub fn withdraw_ruleset(&self, id: &str, signature: &Signature) -> Result<Change> {
        self.set_withdrawn(id, true, signature)
    }

    pub fn restore_ruleset(&self, id: &str, signature: &Signature) -> Result<Change> {
        self.set_withdrawn(id, false, signature)
    }

    fn set_withdrawn(&self, id: &str, withdrawn: bool, signature: &Signature) -> Result<Change> {
        self.write(|db| {
            if store::rulesets::revisions(db, id)?.is_empty() {
                return Err(Error::no_ruleset(id));
            }
            let verb = match (withdrawn, withdrawal(db, id)?.is_some()) {
                (true, true) => {
                    return Err(Error::Invalid(format!(
                        "The ruleset {id} is withdrawn already."
                    )));
                }
                (false, false) => {
                    return Err(Error::Invalid(format!(
                        "The ruleset {id} is not withdrawn."
                    )));
                }
                (true, false) => "Withdrew",
                (false, true) => "Restored",
            };
            let change = signature.sign(db, &format!("{verb} the ruleset {id}"))?;
            ruleset_withdrawals::append(db, change.id, id, withdrawn)?;
            Ok(change)
        })
    }

    /// `Error::RulesetGone` if it is withdrawn.
    pub fn ruleset_must_stand(&self, id: &str) -> Result<()> {
        self.read(|db| must_stand(db, id))
    }

    /// Their ids in order, each with the change that withdrew it.
    pub fn withdrawn_rulesets(&self) -> Result<Vec<(String, Change)>> {
        self.read(|db| {
            let mut all = Vec::new();
            for (id, number) in ruleset_withdrawals::withdrawn(db, i32::MAX)?
                .into_iter()
                .sorted()
            {
                all.extend(changes::find(db, number)?.map(|change| (id, change)));
            }
            Ok(all)
        })
    }

    /// For a game that cites this revision: what has become of it, if the archive no longer offers it.
    pub fn ruleset_fate(&self, ruleset: &Ruleset) -> Result<Option<String>> {
        let (id, revision) = (ruleset.id(), ruleset.revision());
        self.read(|db| {
            let mut stored = store::rulesets::every_revision(db, id)?;
            stored.retain(|own| own.revision == revision);
            match must_stand(db, id) {
                Err(gone @ Error::RulesetGone { .. }) => {
                    let is_its_own =
                        !stored.is_empty() || bundled::superseded(db, id, revision)?.is_some();
                    return Ok(is_its_own.then(|| gone.to_string()));
                }
                stands => stands?,
            }
            let undone =
                store::undoings::undone_in(db, i32::MAX, &store::undoings::of_ruleset(id))?;
            let undoings: Option<Vec<&i32>> =
                stored.iter().map(|own| undone.get(&own.change)).collect();
            Ok(undoings.and_then(|all| {
                all.first().map(|by| {
                    format!("This revision of the ruleset {id} was undone, by change {by}.")
                })
            }))
        })
    }
}
