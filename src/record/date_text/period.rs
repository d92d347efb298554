//! Decades, centuries and millennia, and their parts.

use std::sync::LazyLock;

use regex::Regex;

use super::era::Era;
use super::{Span, number};
use crate::record::pattern;

static PERIOD: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?:(early|mid|late) |(?:([1-9])th|last|latter|final) (half|3th|quarter|decade) )?(?:([1-9][0-9]?)th (century|millennium)|([1-9][0-9]{1,3})s)$",
    )
});

pub fn read(text: &str, era: Era) -> Option<Span> {
    let found = PERIOD.captures(text)?;
    let word = |group| found.get(group).map(|word| word.as_str());
    let (lowest, length) = match (number(&found, 4), number(&found, 6)) {
        (Some(nth), _) => {
            let length = if word(5) == Some("century") {
                100
            } else {
                1000
            };
            ((nth - 1) * length + 1, length)
        }
        // “The 20s” are rarely those of the first century.
        (_, Some(tens)) if tens % 10 != 0 || (tens < 100 && era == Era::Common) => return None,
        (_, Some(tens)) => (
            tens,
            if tens % 100 == 0 && tens != 2000 {
                100
            } else {
                10
            },
        ),
        _ => return None,
    };
    let (nth, shares) = match (word(1), word(3)) {
        (Some("early"), _) => (1, 3),
        (Some("mid"), _) => (2, 3),
        (Some(_), _) => (3, 3),
        (_, Some(share)) => {
            let shares = match share {
                "half" => 2,
                "3th" => 3,
                "quarter" => 4,
                _ => length / 10,
            };
            (number(&found, 2).unwrap_or(shares), shares)
        }
        _ => (1, 1),
    };
    if nth > shares {
        return None;
    }
    let years_in = |taken: i32| (2 * length * taken + shares) / (2 * shares);
    let year = |offset: i32| {
        lowest
            + if era.counts_down() {
                length - 1 - offset
            } else {
                offset
            }
    };
    let (first, last) = era.years(year(years_in(nth - 1)), year(years_in(nth) - 1));
    // Catalogues do not agree on where “early” ends.
    let span = Span::of_years(first, last).qualified(word(1).map(|_| '~'));
    Some(
        if word(6).is_some() && length == 100 && nth == 1 && word(3).is_none() {
            span.with_doubt("could mean ten years or a hundred. It was read as the hundred: to leave no doubt, write both years")
        } else {
            span
        },
    )
}
