//! Dates and ranges, in the many ways in which they are typed.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::calendar::MONTHS;
use super::spacing::narrow;
use super::{Moment, pattern};

const MAX_LENGTH: usize = 120;
const NOT_A_DATE: &str = "is not understood as a date";
const NO_SUCH_DAY: &str = "names a month or day that does not exist";

#[derive(Default)]
pub struct Range {
    pub start: Option<Moment>,
    pub end: Option<Moment>,
    /// A year such as -500, which some take for 500 BCE and the standard for 501 BCE.
    pub has_signed_year: bool,
}

/// Which comes first in a date such as 01/10/1922.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DayOrder {
    DayFirst,
    MonthFirst,
}

static SLASHED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\b([0-9]{1,2})([/-])([0-9]{1,2})[/-]([0-9]{4})\b"));
static TIME: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"[t ][0-9]{1,2}:[0-9]{2}(?::[0-9.]+)?(?: ?[ap]m|z|\+[0-9:]+)?"));
static THOUSANDS: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b([0-9]{1,3}),([0-9]{3})\b"));
static NUMERIC: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(-?[0-9]{1,6})(?:([-/.])([0-9]{1,2})(?:[-/.]([0-9]{1,2}))?)?$"));
static YEAR_LAST: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:([0-9]{1,2})([-/.]) ?)?([0-9]{1,2})([-/.]) ?([0-9]{4})$"));
static NAMED_MONTH: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?:([0-9]{1,2})(?:st|nd|rd|th|\.)?[ -])?([a-z]{3,9})\.?,?[ -](?:([0-9]{1,2})(?:st|nd|rd|th)?,? )?([0-9]{3,4})$",
    )
});
static CENTURY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^([0-9]{1,2})(?:st|nd|rd|th)(?:[ -](?:century|centuries|cent\.?|c\.?))?$")
});

impl DayOrder {
    /// The orders that the dates in a text prove, by a day past 12.
    pub fn proved_by(text: &str) -> impl Iterator<Item = Self> {
        SLASHED.captures_iter(text).filter_map(|date| {
            match (number(&date, 1)?, number(&date, 3)?) {
                (13..=31, 1..=12) => Some(Self::DayFirst),
                (1..=12, 13..=31) => Some(Self::MonthFirst),
                _ => None,
            }
        })
    }

    /// Writes the text's ambiguous dates year first.
    pub fn settle(self, text: &str) -> String {
        let settled = SLASHED.replace_all(text, |date: &Captures| {
            match (number(date, 1), number(date, 3)) {
                (Some(first @ 1..=12), Some(second @ 1..=12)) if first != second => {
                    let (day, month) = if self == Self::DayFirst {
                        (first, second)
                    } else {
                        (second, first)
                    };
                    format!("{}-{month:02}-{day:02}", &date[4])
                }
                _ => date[0].to_owned(),
            }
        });
        settled.into_owned()
    }
}

pub fn range(text: &str) -> Result<Range, &'static str> {
    if text.len() > MAX_LENGTH {
        return Err(NOT_A_DATE);
    }
    let text = narrow(text).to_lowercase().replace('−', "-");
    let text = TIME.replace_all(&text, "");
    let text = THOUSANDS.replace_all(&text, "$1$2");
    if text.contains("era flag") {
        return Err("has an era flag that is neither 0 (CE) nor 1 (BCE)");
    }
    let mut cause = match open_or_single(&text) {
        Ok(range) => return Ok(range),
        Err(cause) => cause,
    };
    let text = text
        .strip_prefix("from ")
        .or(text.strip_prefix("between "))
        .unwrap_or(&text);
    for separator in [" - ", "–", "—", " to ", " and ", "..", "/", "-"] {
        for (at, _) in text.match_indices(separator) {
            let (start, end) = (text[..at].trim(), text[at + separator.len()..].trim());
            // A date that failed as a whole must not come back as a range of its own pieces.
            let in_pieces = cause != NOT_A_DATE && text.matches(separator).count() > 1;
            match closed(start, end, separator) {
                Ok(range) if !in_pieces => return Ok(range),
                Err(fault) if cause == NOT_A_DATE && separator.len() > 1 => cause = fault,
                _ => {}
            }
        }
    }
    Err(cause)
}

fn open_or_single(text: &str) -> Result<Range, &'static str> {
    let before = |words: &[&str]| words.iter().find_map(|word| text.strip_prefix(word));
    let after = |words: &[&str]| words.iter().find_map(|word| text.strip_suffix(word));
    if let Some(start) =
        after(&["-", "–", "—", "/..", " onwards"]).or(before(&["after ", "from ", "since "]))
    {
        Ok(Range {
            end: None,
            ..single(start.trim(), false)?
        })
    } else if let Some(end) = before(&["- ", "–", "—", "../", "before ", "until ", "by ", "to "])
    {
        Ok(Range {
            start: None,
            ..single(end.trim(), false)?
        })
    } else {
        single(text, false)
    }
}

fn closed(start: &str, end: &str, separator: &str) -> Result<Range, &'static str> {
    let last = single(end, false)?;
    let plain_year = |range: &Range| range.start.is_some_and(|moment| moment.month.is_none());
    let mut first = single(start, false)?;
    let mut end_moment = last.end;
    let digits = |text: &str| text.bytes().filter(u8::is_ascii_digit).count();
    // In “1 to 5 October” and “15–16th century” the first number is no year.
    let shares_words = start.len() <= 2 && era(end).0.contains(char::is_alphabetic);
    if shares_words || (separator.len() == 1 && plain_year(&first) != plain_year(&last)) {
        return Err(NOT_A_DATE);
    }
    // In “2435–525 BCE” the era holds for both years. Full dates each carry their own.
    if plain_year(&first) && era(end).1 == Some(true) {
        first = single(start, true)?;
    } else if let (Some(from), Some(to), 4, 2) =
        (first.start, &mut end_moment, digits(start), end.len())
        && !from.is_bce()
    {
        to.year += from.year / 100 * 100;
    }
    Ok(Range {
        start: first.start,
        end: end_moment,
        has_signed_year: first.has_signed_year || last.has_signed_year,
    })
}

/// The text without its era, and whether that is BCE.
fn era(text: &str) -> (&str, Option<bool>) {
    let eras = [
        ("bce", true),
        ("b.c.e.", true),
        ("bc", true),
        ("b.c.", true),
        ("ce", false),
        ("c.e.", false),
        ("ad", false),
        ("a.d.", false),
    ];
    let stripped = eras.iter().find_map(|&(word, bce)| {
        Some((
            text.strip_suffix(word).or(text.strip_prefix(word))?.trim(),
            Some(bce),
        ))
    });
    stripped.unwrap_or((text, None))
}

/// One day, month, year, decade or century.
fn single(text: &str, assume_bce: bool) -> Result<Range, &'static str> {
    let about = [
        "circa", "ca.", "ca ", "c.", "c ", "about ", "around ", "approx.", "~",
    ]
    .iter()
    .find_map(|word| text.strip_prefix(word));
    let text = about.unwrap_or(text).trim();
    // A mark of doubt may stand before the era or after it.
    let (text, era) = era(text);
    let marked = text
        .chars()
        .next_back()
        .filter(|last| matches!(last, '~' | '?'));
    let (text, late_era) = self::era(text.trim_end_matches(['~', '?', ' ']));
    let (era, qualifier) = (era.or(late_era), about.map(|_| '~').or(marked));
    let bce = era.unwrap_or(assume_bce);
    let moment = |year: i32, month, day| Moment {
        year: if bce { 1 - year } else { year },
        month,
        day,
        qualifier,
    };
    let years = |low, high| {
        let (start, end) = if bce { (high, low) } else { (low, high) };
        Ok(Range {
            start: Some(moment(start, None, None)),
            end: Some(moment(end, None, None)),
            has_signed_year: false,
        })
    };
    if let Some(century @ 1..) = CENTURY.captures(text).and_then(|found| number(&found, 1)) {
        return years(century * 100 - 99, century * 100);
    }
    // “The 1800s” may be ten years or a hundred.
    if let Some(Ok(decade @ 10..=9990)) = text
        .strip_suffix("0s")
        .map(|tens| format!("{tens}0").parse::<i32>())
        && decade % 100 != 0
    {
        return years(decade, decade + 9);
    }
    let (year, month, day) = year_month_day(text)?;
    if (10_000..60_000).contains(&year) && !bce {
        return Err(
            "is no year, and may be a spreadsheet's number for a day (format its cell as a date)",
        );
    }
    if (year < 0 && (bce || era.is_some()))
        || (year > 9999 && !bce)
        || (year.abs() > 9999 && month > 0)
    {
        return Err(NOT_A_DATE);
    }
    if year == 0 {
        return Err("has the year 0, which does not exist");
    }
    // A month or day of 00 means that it is not known.
    let known = |part: i32| u8::try_from(part).ok().filter(|&part| part > 0);
    let moment = moment(year, known(month), known(month).and(known(day)));
    if month > 12 || day > i32::from(moment.days_in_month()) {
        return Err(NO_SUCH_DAY);
    }
    Ok(Range {
        start: Some(moment),
        end: Some(moment),
        has_signed_year: year < 0 && month == 0,
    })
}

fn year_month_day(text: &str) -> Result<(i32, i32, i32), &'static str> {
    if let Some(date) = NUMERIC.captures(text) {
        let (year, month, day) = (
            number(&date, 1).ok_or(NOT_A_DATE)?,
            number(&date, 3),
            number(&date, 4),
        );
        let short_year = date[1].len() < 3;
        return match (month, day) {
            (Some(_), Some(_)) if short_year && (year <= 31 || &date[2] != "-") => {
                Err("is ambiguous: it does not say which number is the year")
            }
            // “38-10” and “600-50” are more likely ranges, and “1922.5” is a number.
            (Some(_), None) if date[1].len() < 4 || date[3].len() < 2 || &date[2] != "-" => {
                Err(NOT_A_DATE)
            }
            _ => Ok((year, month.unwrap_or(0), day.unwrap_or(0))),
        };
    }
    if let Some(date) = YEAR_LAST.captures(text) {
        let (second, year) = number(&date, 3).zip(number(&date, 5)).ok_or(NOT_A_DATE)?;
        return match number(&date, 1) {
            None if &date[4] == "-" => Err(NOT_A_DATE),
            None => Ok((year, second, 0)),
            Some(first) if first > 12 || first == second || &date[2] == "." => {
                Ok((year, second, first))
            }
            Some(first) if second > 12 => Ok((year, first, second)),
            Some(_) => Err("is ambiguous: either the day or the month may come first"),
        };
    }
    let date = NAMED_MONTH.captures(text).ok_or(NOT_A_DATE)?;
    let month = (1..)
        .zip(MONTHS)
        .find(|(_, name)| name.to_lowercase().starts_with(&date[2]))
        .ok_or(NOT_A_DATE)?
        .0;
    Ok((
        number(&date, 4).ok_or(NOT_A_DATE)?,
        month,
        number(&date, 1).or(number(&date, 3)).unwrap_or(0),
    ))
}

fn number(found: &Captures, group: usize) -> Option<i32> {
    found.get(group)?.as_str().parse().ok()
}
