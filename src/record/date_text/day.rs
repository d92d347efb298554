//! A year, a month or a day of the calendar.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::wording::roman;
use super::{NOT_A_DATE, number};
use crate::record::calendar::MONTHS;
use crate::record::pattern;

/// In French, German, Spanish, Italian and Portuguese.
const OTHER_MONTHS: [&str; 12] = [
    "janvier januar enero gennaio janeiro",
    "février februar febrero febbraio fevereiro",
    "mars märz marzo março",
    "avril abril aprile",
    "mai mayo maggio maio",
    "juin juni junio giugno junho",
    "juillet juli julio luglio julho",
    "août agosto",
    "septembre septiembre settembre setembro",
    "octobre oktober okt octubre ottobre outubro",
    "novembre noviembre novembro",
    "décembre dezember dez diciembre dicembre dezembro",
];

/// Which comes first in a date such as 01/10/1922.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DayOrder {
    DayFirst,
    MonthFirst,
}

static SLASHED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\b([0-9]{1,2})([/-])([0-9]{1,2})[/-]([0-9]{4})\b"));
static NUMERIC: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(-?[0-9]{1,6})(?:([-/.])([0-9]{1,2})(?:[-/.]([0-9]{1,2}))?)?$"));
static YEAR_FIRST: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(1[0-9]{3}|20[0-9]{2})(?:([01][0-9])([0-3][0-9])| [年년](?: ([0-9]{1,2}) [月월](?: ([0-9]{1,2}) [日일])?)?)$",
    )
});
static YEAR_LAST: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:([0-9]{1,2})([-/.]) ?)?([0-9]{1,2})([-/.]) ?([0-9]{4})$"));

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

/// The year, the month and the day, with 0 for what is not given. A year in words needs three digits, unless an era follows.
pub fn year_month_day(text: &str, has_era: bool) -> Result<(i32, i32, i32), &'static str> {
    if let Some(date) = NUMERIC.captures(text) {
        let year = number(&date, 1).ok_or(NOT_A_DATE)?;
        let short_year = date[1].len() < 3;
        return match (number(&date, 3), number(&date, 4)) {
            (Some(_), Some(_)) if short_year && (year <= 31 || &date[2] != "-") => {
                Err("is ambiguous: it does not say which number is the year")
            }
            // “38-10” and “600-50” are more likely ranges, and “1922.5” is a number.
            (Some(_), None) if date[1].len() < 4 || date[3].len() < 2 || &date[2] != "-" => {
                Err(NOT_A_DATE)
            }
            (month, day) => Ok((year, month.unwrap_or(0), day.unwrap_or(0))),
        };
    }
    if let Some(date) = YEAR_FIRST.captures(text) {
        let part = |group: usize| {
            number(&date, group)
                .or(number(&date, group + 2))
                .unwrap_or(0)
        };
        return Ok((number(&date, 1).ok_or(NOT_A_DATE)?, part(2), part(3)));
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
    in_words(text, has_era).ok_or(NOT_A_DATE)
}

fn in_words(text: &str, has_era: bool) -> Option<(i32, i32, i32)> {
    let words: Vec<&str> = text
        .split([' ', '.', ',', '-', '/'])
        .filter(|word| !["", "de"].contains(word))
        .collect();
    let year = |word: &str| {
        word.parse()
            .ok()
            .filter(|_| (3..=4).contains(&word.len()) || (has_era && word.len() < 3))
    };
    let day = |word: &str| {
        word.trim_end_matches("th")
            .parse()
            .ok()
            .filter(|day| *day < 100)
    };
    match words[..] {
        [first, second] => year(second)
            .zip(month(first))
            .or(year(first).zip(month(second)).filter(|_| first.len() == 4))
            .map(|(year, month)| (year, month, 0)),
        [first, second, third] if first.len() == 4 && year(first).is_some() => {
            Some((year(first)?, month(second)?, day(third)?))
        }
        [first, second, third] => {
            let by_number = roman(second).filter(|month| *month <= 12);
            let (month, day) = month(second)
                .or(by_number)
                .zip(day(first))
                .or(month(first).zip(day(second)))?;
            Some((year(third)?, month, day))
        }
        _ => None,
    }
}

pub fn month(word: &str) -> Option<i32> {
    let is_named = |(english, others): (&str, &str)| {
        (word.len() >= 3 && english.to_lowercase().starts_with(word))
            || others.split(' ').any(|own| own == word)
    };
    Some(MONTHS.into_iter().zip(OTHER_MONTHS).position(is_named)? as i32 + 1)
}
