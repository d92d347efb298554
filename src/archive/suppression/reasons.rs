//! The reason for a change often repeats the words that it changed.

use std::collections::BTreeMap;

use super::Hidden;
use crate::archive::Result;
use crate::record::Field;
use crate::record::notice::SUPPRESSED;
use crate::store::{Db, changes, placings, ruleset_withdrawals, suppressions};

/// A shorter value may stand in a reason by chance.
const LEAST_CUT: usize = 6;

/// Ends every change, since a later reason may repeat suppressed words too.
pub fn keep_reasons_masked(db: &mut Db) -> Result<()> {
    if suppressions::any(db)? {
        let reasons = masked(db)?;
        suppressions::set_masked_reasons(db, &reasons)?;
    }
    Ok(())
}

pub fn are_reasons_masked(db: &mut Db) -> Result<bool> {
    Ok(masked(db)? == suppressions::masked_reasons(db)?)
}

fn masked(db: &mut Db) -> Result<BTreeMap<i32, String>> {
    let (mut masked, placings) = (BTreeMap::new(), placings::all(db)?);
    // The reason for withdrawing any ruleset may quote any record.
    let withdrawals = ruleset_withdrawals::all(db)?;
    for (id, hidden) in Hidden::all(db)? {
        // The reason for placing a name tells where it lies, in whatever words.
        for (name, placing) in &placings {
            if hidden
                .values
                .iter()
                .any(|(field, _, text)| *field == Field::Location && text.contains(name))
            {
                masked.insert(placing.change, SUPPRESSED.to_owned());
            }
        }
        let acts = suppressions::of_record(db, &id)?;
        let own: Vec<i32> = acts.iter().map(|own| own.change.id).collect();
        for number in suppressions::changes_about(db, &id)?
            .into_iter()
            .chain(withdrawals.iter().map(|row| row.change))
            .chain(own.clone())
        {
            let given = changes::unmasked(db, number)?.and_then(|change| change.why);
            let Some(why) = masked.get(&number).cloned().or(given) else {
                continue;
            };
            // A suppression's reason is its notice, and was written to be read. It loses only whole values.
            let shown = match own.contains(&number) {
                true => without_values(&why, &hidden),
                false if hidden.is_repeated_in(&why) => SUPPRESSED.to_owned(),
                false => continue,
            };
            if shown != why {
                masked.insert(number, shown);
            }
        }
    }
    Ok(masked)
}

fn without_values(why: &str, hidden: &Hidden) -> String {
    let values = hidden.values.iter().map(|(.., text)| text);
    let telling = values.filter(|text| text.len() >= LEAST_CUT && hidden.is_repeated_in(text));
    telling.fold(why.to_owned(), |why, text| why.replace(text, "…"))
}
