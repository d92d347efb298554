//! Years as people type them in a filter, and the periods of the period facet.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::{Dates, Facet, Query};
use crate::record::{Date, one_line};

/// In words.
const LONGEST_DATE: usize = 6;

/// Each period's name, and its first and last year counted astronomically.
pub(super) const PERIODS: [(&str, i32, i32); 10] = [
    ("Before 3000 BCE", i32::MIN, -3000),
    ("3000–2001 BCE", -2999, -2000),
    ("2000–1001 BCE", -1999, -1000),
    ("1000–1 BCE", -999, 0),
    ("1–499 CE", 1, 499),
    ("500–999", 500, 999),
    ("1000–1499", 1000, 1499),
    ("1500–1799", 1500, 1799),
    ("1800–1899", 1800, 1899),
    ("1900 and later", 1900, i32::MAX),
];

/// Counted astronomically: 0 is 1 BCE.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Year(pub i32);

impl Year {
    /// The first and last year of whatever a record may be dated by, such as `1880s`, `2,000 BCE` or `before 1500`.
    fn ends(text: &str) -> Result<[Option<Self>; 2], String> {
        let plain = text.parse().map(|year| [Some(year); 2]);
        // Filled out with zeros, a signed year is in EDTF.
        if plain.is_ok() && !text.trim().starts_with("-0") {
            return plain;
        }
        match Date::parse(one_line(text)) {
            (date, None) => date.years().map_or(plain, |(first, last)| {
                Ok([(&date.start, first), (&date.end, last)]
                    .map(|(end, year)| end.as_ref().map(|_| Self(year))))
            }),
            _ => plain,
        }
    }
}

/// Whether it names two years, as `1880-1930` does and `1880s` does not.
fn is_range(text: &str) -> bool {
    let parts = text.split(['-', '–', '—', '/', ' ']);
    let numbers = parts.filter(|part| part.contains(|letter: char| letter.is_ascii_digit()));
    numbers.count() > 1 && Year::ends(text).is_ok_and(|[first, last]| first != last)
}

impl Query {
    /// A range gives the other bound too, unless that is given.
    pub(super) fn set_from(&mut self, text: &str) -> Result<(), String> {
        let [first, last] = Year::ends(text)?;
        self.from = Some(first.ok_or("it gives only a last year, so put it under Until (to)")?);
        self.to = self.to.or(last.filter(|_| is_range(text)));
        Ok(())
    }

    pub(super) fn set_to(&mut self, text: &str) -> Result<(), String> {
        let [first, last] = Year::ends(text)?;
        self.to = Some(last.ok_or("it gives only a first year, so put it under From")?);
        self.from = self.from.or(first.filter(|_| is_range(text)));
        Ok(())
    }

    /// If the search ends in a date, which as words finds only what spells it: the date, and the query for those years.
    pub fn dated_instead(&self) -> Option<(String, Self)> {
        let words = self.text.split_whitespace().collect_vec();
        let starts = words.len().saturating_sub(LONGEST_DATE)..words.len();
        let mut undated = starts.filter(|_| self.from.or(self.to).is_none());
        undated.find_map(|at| {
            let date = words[at..].join(" ");
            // A bare number is as likely a record's id, or the year of a source.
            let is_meant = date.contains(char::is_numeric) && date.parse::<i64>().is_err();
            let [from, to] = is_meant.then(|| Year::ends(&date))?.ok()?;
            let text = words[..at].join(" ");
            let query = Self {
                text,
                from,
                to,
                ..self.clone()
            };
            Some((date, query))
        })
    }

    /// Of its records, whatever its years, those that have no date.
    pub fn undated(&self) -> Self {
        Self {
            from: None,
            to: None,
            dates: Dates::default(),
            ..self.only(Facet::Period, None)
        }
    }
}

impl FromStr for Year {
    type Err = String;

    /// A minus sign means BCE, as people write it: -500 is 500 BCE.
    fn from_str(text: &str) -> Result<Self, String> {
        let plain = text
            .to_lowercase()
            .replace([' ', '.'], "")
            .replace('−', "-");
        let without = |marks: [&str; 2]| marks.iter().find_map(|mark| plain.strip_suffix(mark));
        let (digits, before_era) = match without(["bce", "bc"]).or_else(|| plain.strip_prefix('-'))
        {
            Some(digits) => (digits, true),
            None => (
                without(["ce", "ad"])
                    .or_else(|| plain.strip_prefix("ad"))
                    .unwrap_or(&plain),
                false,
            ),
        };
        let is_fraction = text
            .split_once('.')
            .is_some_and(|(_, rest)| rest.starts_with(|next: char| next.is_ascii_digit()));
        match digits.parse::<i32>() {
            Ok(year @ 1..=999_999) if !is_fraction => {
                Ok(Self(if before_era { 1 - year } else { year }))
            }
            Ok(0) => Err("there is no year 0: write 1 BCE or 1".into()),
            _ => Err("write a year such as 1850 or 500 BCE".into()),
        }
    }
}

impl fmt::Display for Year {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            year @ 1.. => write!(out, "{year}"),
            year => write!(out, "{} BCE", 1 - i64::from(year)),
        }
    }
}
