//! When a piece of evidence dates from.

use std::fmt;

use serde::Serialize;

use super::{Moment, date_text};

const LAST_LIKELY_YEAR: i32 = 2100;

/// A date or range as given, beside its two ends in EDTF at the precision given.
#[derive(Clone, Debug, PartialEq, Serialize, utoipa::ToSchema)]
pub struct Date {
    pub text: String,
    pub start: Option<String>,
    pub end: Option<String>,
}

impl Date {
    /// The date, and what is wrong or doubtful about it.
    pub fn parse(text: String) -> (Self, Option<String>) {
        let (start, end, doubt) = match date_text::range(&text) {
            Ok(range) => (
                range.start,
                range.end,
                doubt(&range).or_else(|| month_or_years(&text)),
            ),
            Err(cause) => (
                None,
                None,
                Some(format!(
                    "{cause}, so it is kept as text only. Write a date as 1922-10-01, 1922, c. 1850 or 2435-525 BCE"
                )),
            ),
        };
        let warning = doubt.map(|doubt| format!("“{text}” {doubt}."));
        (
            Self {
                text,
                start: start.map(|start| start.edtf()),
                end: end.map(|end| end.edtf()),
            },
            warning,
        )
    }

    /// The first and last astronomical year. An open range counts as its one known year, and a reversed one as
    /// the years between its ends.
    pub fn years(&self) -> Option<(i32, i32)> {
        let (start, end) = self.ends();
        let (start, end) = (start.or(end)?.year, end.or(start)?.year);
        Some((start.min(end), start.max(end)))
    }

    fn ends(&self) -> (Option<Moment>, Option<Moment>) {
        let read = |edtf: &Option<String>| edtf.as_deref().and_then(Moment::from_edtf);
        (read(&self.start), read(&self.end))
    }
}

/// `1905-06` is a month to a computer, and often two years to a historian.
fn month_or_years(text: &str) -> Option<String> {
    let (year, rest) = text
        .split_once(['-', '–', '/'])
        .filter(|(year, rest)| (year.len(), rest.len()) == (4, 2))?;
    let (year, rest): (u32, u32) = (year.parse().ok()?, rest.parse().ok()?);
    let last = year - year % 100 + rest;
    (last > year && rest <= 12).then(|| {
        format!("could be a month, or the years {year} to {last}. To leave no doubt, name the month or write {year}-{last}")
    })
}

fn doubt(range: &date_text::Range) -> Option<String> {
    let doubt = if range
        .start
        .zip(range.end)
        .is_some_and(|(start, end)| start.is_after(&end))
    {
        "ends before it starts. It is kept as given: check the order, and whether each end is BCE or CE"
    } else if range
        .start
        .iter()
        .chain(&range.end)
        .any(|end| end.year > LAST_LIKELY_YEAR)
    {
        "lies in the future. It is kept as given: check whether BCE is missing, or whether it is a spreadsheet's number for a day"
    } else if range.has_signed_year {
        "has a year with a minus sign, read as in ISO 8601, where -499 is 500 BCE. Write BCE to leave no doubt"
    } else {
        return None;
    };
    Some(doubt.to_owned())
}

/// For reading: “2435–525 BCE”, “October 1922”. Text that was not understood is shown as it is.
impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let full = |moment: Moment| moment.in_words() + moment.era();
        match self.ends() {
            (None, None) => f.write_str(&self.text),
            (Some(start), None) => write!(
                f,
                "from {}",
                full(if opens_year(start) {
                    year_of(start)
                } else {
                    start
                })
            ),
            (None, Some(end)) => write!(
                f,
                "until {}",
                full(if closes_year(end) { year_of(end) } else { end })
            ),
            (Some(start), Some(end)) => {
                let (start, end) = coarsest(start, end);
                let dash = if start.month.or(end.month).is_some() {
                    " – "
                } else {
                    "–"
                };
                match (start.is_bce(), end.is_bce()) {
                    _ if start == end => f.write_str(&full(end)),
                    (true, false) => write!(f, "{} – {} CE", full(start), end.in_words()),
                    (false, true) => write!(f, "{} CE – {}", start.in_words(), full(end)),
                    _ => write!(f, "{}{dash}{}", start.in_words(), full(end)),
                }
            }
        }
    }
}

/// Databases fill a year out to its first or last day. Such days say nothing, and are not shown.
fn coarsest(start: Moment, end: Moment) -> (Moment, Moment) {
    let one_day = start == end && !start.is_bce();
    if opens_year(start) && (closes_year(end) || opens_year(end)) && !one_day {
        (year_of(start), year_of(end))
    } else if start.day.is_none_or(|day| day == 1) && end.ends_month() {
        (Moment { day: None, ..start }, Moment { day: None, ..end })
    } else {
        (start, end)
    }
}

fn opens_year(moment: Moment) -> bool {
    moment.month.is_none_or(|month| month == 1) && moment.day.is_none_or(|day| day == 1)
}

fn closes_year(moment: Moment) -> bool {
    moment.month.is_none_or(|month| month == 12) && moment.ends_month()
}

fn year_of(moment: Moment) -> Moment {
    Moment {
        month: None,
        day: None,
        ..moment
    }
}
