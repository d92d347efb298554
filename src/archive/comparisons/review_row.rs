//! Reads one row of a review file against its record's texts.

use itertools::Itertools;

use super::ruling::Ruling;
use crate::compare::{About, Decision, FindingKind, Review, Reviewable, Subject, Words};
use crate::import::{ReviewCell, ReviewRow, excerpt};
use crate::text::{Span, anchor};

const CONFIRMATIONS: [&str; 5] = ["confirm", "confirmed", "agree", "yes", "ok"];

/// Why a row cannot be stored, and in which of its cells.
pub type Fault = (ReviewCell, String);

/// What a row asks for, if not a new review.
#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Retract,
    Clear,
}

pub fn end(row: &ReviewRow) -> Option<End> {
    match keyword(row, ReviewCell::Verdict).as_str() {
        "retract" | "retracted" => Some(End::Retract),
        "clear" | "cleared" => Some(End::Clear),
        _ => None,
    }
}

fn keyword(row: &ReviewRow, cell: ReviewCell) -> String {
    row.get(cell).trim_end_matches('.').to_lowercase()
}

pub fn about(row: &ReviewRow) -> Result<About, Fault> {
    match keyword(row, ReviewCell::About).as_str() {
        "" => Ok(About::Clause),
        word => word.parse().map_err(|_| {
            let (word, known) = (excerpt(word), About::all().join(", "));
            let text = format!("A review cannot be about {word}. Write one of: {known}.");
            (ReviewCell::About, text)
        }),
    }
}

pub fn reviewer(row: &ReviewRow) -> Result<&str, Fault> {
    let nameless = "The review has no name. Fill in this column, or import with --by NAME.";
    Some(row.get(ReviewCell::Reviewer))
        .filter(|name| !name.is_empty())
        .ok_or_else(|| (ReviewCell::Reviewer, nameless.to_owned()))
}

pub fn ruling(row: &ReviewRow, texts: &Reviewable) -> Result<Ruling, Fault> {
    let about = about(row)?;
    let finding = Some(row.get(ReviewCell::WhySuggested).replace("\r\n", "\n"))
        .filter(|message| about != About::Clause && !message.is_empty());
    let suggested = match about {
        About::Clause => keyword(row, ReviewCell::Suggestion).parse().ok(),
        About::Finding(_) => finding.as_ref().map(|_| Decision::Confirmed),
    };
    let verdict = verdict(row, about, suggested)?;
    let reason = match row.get(ReviewCell::Reason) {
        "" if Some(verdict) == suggested => Review::agreement(about),
        "" => {
            let text = "A verdict other than the suggestion needs a reason. Give one.";
            return Err((ReviewCell::Reason, text.to_owned()));
        }
        reason => reason,
    };
    let by = reviewer(row)?;
    let support = match about {
        About::Clause => passages(row, &texts.content)?,
        About::Finding(_) => Vec::new(),
    };
    let ruling = Ruling {
        subject: subject(row, texts)?,
        finding,
        verdict,
        support,
        by: by.to_owned(),
        reason: reason.to_owned(),
    };
    ruling
        .checked(texts)
        .map_err(|error| (ReviewCell::Reason, error.to_string()))
}

fn verdict(row: &ReviewRow, about: About, suggested: Option<Decision>) -> Result<Decision, Fault> {
    let typed = keyword(row, ReviewCell::Verdict);
    let verdict = match (typed.as_str(), about) {
        (word, About::Clause) if CONFIRMATIONS.contains(&word) => suggested,
        (word, _) if CONFIRMATIONS.contains(&word) => Some(Decision::Confirmed),
        ("dismiss", _) => Some(Decision::Dismissed),
        (word, _) => word.parse().ok(),
    };
    let (noun, open) = match about {
        About::Clause => (
            "clause",
            "attested, partly, unattested or differs; confirm, where the row has a suggestion; dismiss",
        ),
        About::Finding(_) => ("finding", "confirm or dismiss"),
    };
    verdict
        .filter(|verdict| Decision::open_on(about).contains(verdict))
        .ok_or_else(|| {
            let typed = excerpt(&typed);
            let text =
                format!("{typed} is not a verdict on a {noun}. Write {open}; or retract or clear.");
            (ReviewCell::Verdict, text)
        })
}

fn passages(row: &ReviewRow, content: &str) -> Result<Vec<Span>, Fault> {
    let passage = |line: &str| {
        anchor::find(content, line).first().copied().ok_or_else(|| {
            let text = format!(
                "{} is not in the record's quotation. Copy each passage word for word, on a line of its own.",
                excerpt(line)
            );
            (ReviewCell::Passages, text)
        })
    };
    let lines = row.get(ReviewCell::Passages).lines();
    lines
        .filter(|line| !line.trim().is_empty())
        .map(passage)
        .collect()
}

pub fn subject(row: &ReviewRow, texts: &Reviewable) -> Result<Subject, Fault> {
    let (about, words) = (about(row)?, row.get(ReviewCell::Words));
    let unplaced = |text: &str| Words {
        text: text.to_owned(),
        span: Span::default(),
    };
    let text = match about {
        // A record has one date, and a spreadsheet may have rewritten it.
        About::Finding(FindingKind::Date) => unplaced(&texts.date),
        About::Finding(FindingKind::Field) => {
            let field = texts.fields.iter().find(|text| anchor::same(text, words));
            unplaced(field.ok_or_else(|| {
                let words = excerpt(words);
                let text = format!("{words} is neither the record's location nor its confidence.");
                (ReviewCell::Words, text)
            })?)
        }
        About::Finding(FindingKind::Copied) => unplaced(""),
        About::Finding(_) if words.is_empty() => unplaced(""),
        _ => Words::at(about.text(texts), place(row, about, texts)?),
    };
    Ok(Subject { about, text })
}

fn place(row: &ReviewRow, about: About, texts: &Reviewable) -> Result<Span, Fault> {
    let words = row.get(ReviewCell::Words);
    let (places, words) = (anchor::find(about.text(texts), words), excerpt(words));
    let name = match about {
        About::Clause => "description",
        About::Finding(_) => "quotation",
    };
    let nth = row
        .get(ReviewCell::Occurrence)
        .parse::<usize>()
        .ok()
        .and_then(|nth| places.get(nth.checked_sub(1)?));
    match (places.as_slice(), nth) {
        ([], _) => Err((
            ReviewCell::Words,
            format!("{words} is not in the record's {name}. Copy it word for word."),
        )),
        ([only], _) | (_, Some(only)) => Ok(*only),
        (many, None) => {
            let text = format!(
                "{words} stands {0} times in the {name}. Say which is meant in the column occurrence, from 1 to {0}.",
                many.len()
            );
            Err((ReviewCell::Occurrence, text))
        }
    }
}
