//! Bare numbers that mean one thing in the standards, and another to a historian.

use std::sync::LazyLock;

use regex::Regex;

use super::era::Era;
use super::{Reading, Span, edtf, number};
use crate::record::{Moment, pattern};

/// The longest span that a month's or a season's number may be the end of.
const LIKELY_SPAN: i32 = 15;

static YEAR_AND_TWO_DIGITS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^([0-9]{4})([-/])([0-9]{2})$"));
static PAIR: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^([1-9][0-9]{1,3}) ?/ ?([1-9][0-9]{2,3})(?:[-–][0-9]+)?$"));
static TWO_SMALL_NUMBERS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(?:(?:0?[1-9]|1[0-2])[-/][0-9]{1,2}|(?:[12][0-9]|3[01])[-/](?:0?[1-9]|1[0-2]))$")
});
static CARBON: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:c[- ]?14|14[- ]?c)$"));
static THREE_DIGITS: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:1[4-9][0-9]|20[0-2])[-?]$"));
static SIGNED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(-[1-9][0-9]{3})(?:/(-[1-9][0-9]{3}|[0-9]{4}))?$"));

pub fn read(text: &str) -> Option<Reading> {
    if text == "0000-01-01" {
        let doubt = "was read as in EDTF, where the year 0 is 1 BCE. If it stands for “unknown”, leave the date empty";
        return edtf::read(text).map(|span| Ok(span.with_doubt(doubt)));
    }
    if THREE_DIGITS.is_match(text) {
        return Some(Err(
            "could be a decade, as libraries write it, or a year of antiquity",
        ));
    }
    if TWO_SMALL_NUMBERS.is_match(text) {
        return Some(Err(
            "could be a month with its day or year, or two years of the first century (write CE after them)",
        ));
    }
    if CARBON.is_match(text) {
        return Some(Err("could be the 14th century, or mean a radiocarbon date"));
    }
    month_or_years(text)
        .or_else(|| two_calendars(text))
        .or_else(|| signed_years(text))
}

/// `1905-06` is a month to a computer, `2001-21` a season, and both are often two years to a historian.
pub fn month_or_years(text: &str) -> Option<Reading> {
    let found = YEAR_AND_TWO_DIGITS.captures(text)?;
    let (year, rest) = (number(&found, 1)?, number(&found, 3)?);
    let last = year + (rest - year).rem_euclid(100);
    let (span, years) = (last - year, Span::of_years(year, last));
    let is_likely = (1..=LIKELY_SPAN).contains(&span);
    let or_years = |what: &str| {
        format!(
            "could be a {what}, or the years {year} to {last}. To leave no doubt, name the {what} or write {year}-{last}"
        )
    };
    let month = || {
        let moment = Moment {
            month: u8::try_from(rest).ok(),
            ..Moment::of_year(year)
        };
        Span::between(moment, moment)
    };
    Some(Ok(match (&found[2], rest) {
        ("/", 1..=12) if is_likely => years.with_doubt(or_years("month")),
        ("/", _) | (_, 0 | 21..=41) if span == 1 => years,
        ("/", 1..=12) => month(),
        ("/", _) => return None,
        (_, 0) if is_likely => years.with_doubt(format!("could be {year} with no month, or the years {year} to {last}. Write {year} or {year}-{last}")),
        (_, 1..=12) if is_likely => month().with_doubt(or_years("month")),
        // The codes past 24 are of EDTF's second level, which is all but unknown in dates before its own time.
        (_, 25..=41) if last < 2000 && span > 0 => years,
        (_, 21..=41) if is_likely => years.with_doubt(or_years("season")),
        (_, 21..=41) if last / 100 == year / 100 && span > 0 => {
            return Some(Err("could be a season, as EDTF numbers them, or a span of years"));
        }
        (_, 21..=41) => edtf::read(text)?.with_doubt(format!("was read as a part of {year}, as EDTF numbers the seasons. If it is a span, write both years in full")),
        _ => return None,
    }))
}

/// `681/1283` is how one year is given in both calendars.
fn two_calendars(text: &str) -> Option<Reading> {
    let found = PAIR.captures(text)?;
    let (hijri, common) = (number(&found, 1)?, number(&found, 2)?);
    let (first, _) = Era::Hijri.years(hijri, hijri);
    ((common - first).abs() <= 2).then_some(Err(
        "could be one year in the Islamic and the common calendar (write AH before the first), or a span of years",
    ))
}

/// `-1500` is valid EDTF for 1501 BCE, and is how catalogues and our own filters write 1500 BCE.
fn signed_years(text: &str) -> Option<Reading> {
    let found = SIGNED.captures(text)?;
    let first = number(&found, 1)?;
    let last = number(&found, 2).unwrap_or(first);
    let doubt = format!(
        "has a year with a minus sign: {first} is {} BCE in EDTF, and {} BCE in most catalogues. The date covers both. Write BCE to leave no doubt",
        1 - first,
        -first
    );
    Some(Ok(
        Span::of_years(first, last + i32::from(last < 0)).with_doubt(doubt)
    ))
}
