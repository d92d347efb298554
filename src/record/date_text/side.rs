//! A date that is no range, or one side of a range.

use itertools::Itertools;

use super::era::Era;
use super::{NOT_A_DATE, Reading, Span, day, period, qualifier};
use crate::record::Moment;

#[derive(Clone)]
pub struct Side {
    /// Without the era and the marks of doubt.
    pub words: String,
    pub era: Option<Era>,
    /// As in “BC 500-400”, where it holds for what follows too.
    pub era_leads: bool,
    pub qualifier: Option<char>,
}

impl Side {
    pub fn of(text: &str) -> Option<Self> {
        let bare = text.replace(['~', '?', '%'], " ");
        // EDTF's % follows four digits at least, and after fewer it is a share.
        if text.contains('%') && text.bytes().filter(u8::is_ascii_digit).count() < 4 {
            return None;
        }
        let eras = bare.split_whitespace().filter_map(Era::named);
        let mut words = bare
            .split_whitespace()
            .filter(|word| Era::named(word).is_none());
        Some(Self {
            words: words.join(" ").trim_end_matches(['.', ',', ' ']).to_owned(),
            era: eras.at_most_one().ok()?,
            era_leads: bare
                .split_whitespace()
                .next()
                .and_then(Era::named)
                .is_some(),
            qualifier: qualifier(text),
        })
    }

    pub fn in_era(&self, era: Option<Era>) -> Self {
        Self {
            era,
            ..self.clone()
        }
    }

    pub fn saying(&self, words: String) -> Self {
        Self {
            words,
            ..self.clone()
        }
    }

    pub fn read(&self) -> Reading {
        let era = self.era.unwrap_or(Era::Common);
        let span = match (period::read(&self.words, era), self.words.split_once('±')) {
            (Some(period), _) => period,
            (_, Some((year, margin))) => with_margin(year, margin, era).ok_or(NOT_A_DATE)?,
            _ => self.calendar_date(era)?,
        };
        if span
            .start
            .iter()
            .chain(&span.end)
            .any(|end| end.year.abs() >= 1_000_000)
        {
            return Err(NOT_A_DATE);
        }
        let is_estimate = era == Era::BeforePresent;
        Ok(span
            .qualified(self.qualifier)
            .qualified(is_estimate.then_some('~')))
    }

    fn calendar_date(&self, era: Era) -> Reading {
        // The part of a year or a month is too vague to narrow it.
        let parts = ["early ", "mid ", "late "].into_iter();
        let rest = parts
            .filter_map(|part| self.words.strip_prefix(part))
            .find(|rest| rest.len() > 2);
        let words = rest.unwrap_or(&self.words);
        let (mut year, month, day) = day::year_month_day(words, self.era.is_some())?;
        if (10_000..60_000).contains(&year) && !era.counts_down() {
            return Err(
                "is no year, and may be a spreadsheet's number for a day (format its cell as a date)",
            );
        }
        let has_months = matches!(era, Era::Common | Era::BeforeCommon) && year.abs() <= 9999;
        if (year < 0 && self.era.is_some())
            || (year > 9999 && !era.counts_down())
            || (month > 0 && !has_months)
        {
            return Err(NOT_A_DATE);
        }
        if year == 0 && !(words == "0000" && self.era.is_none()) {
            return Err("has the year 0, which does not exist");
        }
        // Only the standards fill a year out with zeros or give it a month, and there -0499 is 500 BCE.
        let is_bare = year < 0 && month == 0 && !words.starts_with("-0");
        year += i32::from(is_bare);
        let (first, last) = era.years(year, year);
        // A month or day of 00 means that it is not known.
        let known = |part: i32| u8::try_from(part).ok().filter(|&part| part > 0);
        let start = Moment {
            month: known(month),
            day: known(month).and(known(day)),
            ..Moment::of_year(first)
        };
        if !start.exists() || day > 31 {
            return Err(if (month, day, first % 4) == (2, 29, 0) {
                "names a leap day that does not exist in the Gregorian calendar (if it is Julian, give the month alone)"
            } else {
                "names a month or day that does not exist"
            });
        }
        let span = Span::between(
            start,
            Moment {
                year: last,
                ..start
            },
        );
        Ok(if is_bare {
            span.with_doubt(format!("has a year with a minus sign, read as {} BCE. In ISO 8601 it would be a year earlier. Write BCE to leave no doubt", 1 - year))
        } else {
            span
        })
    }
}

fn with_margin(year: &str, margin: &str, era: Era) -> Option<Span> {
    let number = |text: &str| {
        text.trim()
            .parse()
            .ok()
            .filter(|number| (1..1_000_000).contains(number))
    };
    let (year, margin): (i32, i32) = (number(year)?, number(margin)?);
    let margin = if era.counts_down() { -margin } else { margin };
    let (first, last) = era.years(year - margin, year + margin);
    let span = Span::of_years(first, last);
    Some(if era == Era::BeforePresent {
        span.with_doubt("was counted back from 1950 in calendar years. If it is a radiocarbon age, give the calibrated date instead")
    } else {
        span
    })
}
