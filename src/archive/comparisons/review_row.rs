//! Reads one row of a review file against its record's texts.

use itertools::Itertools;

use super::reviews::{AGREEMENT, Ruling};
use crate::compare::{Texts, Verdict, Words};
use crate::import::{ReviewCell, ReviewRow, excerpt};
use crate::text::Span;

const CONFIRMATIONS: [&str; 5] = ["confirm", "confirmed", "agree", "yes", "ok"];

/// Why a row cannot be stored, and in which of its cells.
pub type Fault = (ReviewCell, String);

pub fn ruling(row: &ReviewRow, texts: &Texts) -> Result<Ruling, Fault> {
    let typed = row.get(ReviewCell::Verdict).to_lowercase();
    let suggested = row.get(ReviewCell::Suggestion).parse::<Verdict>().ok();
    let verdict = match typed.as_str() {
        "retract" | "retracted" => None,
        word if CONFIRMATIONS.contains(&word) && suggested.is_some() => suggested,
        word => Some(word.parse().ok().filter(|verdict| Verdict::OF_CLAUSES.contains(verdict)).ok_or_else(|| {
            let text = format!("{} is not a verdict. Write attested, partly, unattested or differs; confirm, where the row has a suggestion; or retract.", excerpt(&typed));
            (ReviewCell::Verdict, text)
        })?),
    };
    let reason = match row.get(ReviewCell::Reason) {
        "" if verdict.is_some() && verdict == suggested => AGREEMENT,
        "" => {
            return Err((
                ReviewCell::Reason,
                "A verdict other than the suggestion needs a reason. Give one.".to_owned(),
            ));
        }
        reason => reason,
    };
    let by = match row.get(ReviewCell::Reviewer) {
        "" => {
            return Err((
                ReviewCell::Reviewer,
                "The review has no name. Fill in this column, or import with --by NAME.".to_owned(),
            ));
        }
        name => name,
    };
    let passage = |line: &str| {
        let not_found = || {
            (
                ReviewCell::Passages,
                format!(
                    "{} is not in the record's quotation. Copy each passage word for word, on a line of its own.",
                    excerpt(line)
                ),
            )
        };
        Words::find(&texts.content, line)
            .first()
            .copied()
            .ok_or_else(not_found)
    };
    let lines = row
        .get(ReviewCell::Passages)
        .lines()
        .filter(|line| !line.trim().is_empty());
    let support = lines.map(passage).try_collect()?;
    Ok(Ruling {
        clause: clause(row, &texts.rules)?,
        verdict,
        support,
        by: by.to_owned(),
        reason: reason.to_owned(),
    })
}

fn clause(row: &ReviewRow, rules: &str) -> Result<Span, Fault> {
    let words = row.get(ReviewCell::Clause);
    let (places, words) = (Words::find(rules, words), excerpt(words));
    let nth = row
        .get(ReviewCell::Occurrence)
        .parse::<usize>()
        .ok()
        .and_then(|nth| places.get(nth.checked_sub(1)?));
    match (places.as_slice(), nth) {
        ([], _) => Err((
            ReviewCell::Clause,
            format!("{words} is not in the record's description. Copy the clause word for word."),
        )),
        ([only], _) | (_, Some(only)) => Ok(*only),
        (many, None) => {
            let text = format!(
                "{words} stands {0} times in the description. Say which is meant in the column occurrence, from 1 to {0}.",
                many.len()
            );
            Err((ReviewCell::Occurrence, text))
        }
    }
}
