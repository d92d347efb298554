//! Years as people type them in a filter, and the periods of the period facet.

use std::fmt;
use std::str::FromStr;

use crate::record::{Date, one_line};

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
    /// The first and last year of whatever a record may be dated by, such as `1880s` or `2,000 BCE`.
    pub fn span(text: &str) -> Result<(Self, Self), String> {
        let plain = text.parse().map(|year| (year, year));
        // Filled out with zeros, a signed year is in EDTF.
        if plain.is_ok() && !text.trim().starts_with("-0") {
            return plain;
        }
        match Date::parse(one_line(text)) {
            (date, None) if date.start.is_some() && date.end.is_some() => date
                .years()
                .map_or(plain, |(first, last)| Ok((Self(first), Self(last)))),
            _ => plain,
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
