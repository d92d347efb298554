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
        let (start, end, doubt) = match date_text::read(&text) {
            Ok(span) => (
                span.start,
                span.end,
                fault(&span).map(str::to_owned).or(span.doubt),
            ),
            Err(cause) => (
                None,
                None,
                Some(format!(
                    "{cause}, so it is kept as text only. Write a date as 1922-10-01, c. 1850, 1922-1923 or 2435-525 BCE"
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

    /// As they were stored, whatever the text would be read as today.
    pub fn ends(&self) -> (Option<Moment>, Option<Moment>) {
        let read = |edtf: &Option<String>| {
            let mut moment = Moment::from_edtf(edtf.as_deref()?)?;
            // A long year has no room for its “c.” in EDTF.
            if moment.year.abs() > 9999
                && *edtf == self.start
                && date_text::is_approximate(&self.text)
            {
                moment.qualifier = Some('~');
            }
            Some(moment)
        };
        (read(&self.start), read(&self.end))
    }

    /// A text that leaves no doubt, for two ends that are known to be in EDTF. Either may be empty.
    pub fn text_of_edtf(start: &str, end: &str) -> String {
        let is_bce = start.trim_start_matches('Y').starts_with('-');
        let text = |edtf: &str| match Moment::from_edtf(edtf).filter(|moment| moment.edtf() == edtf)
        {
            Some(moment) if is_bce && !moment.is_bce() && moment.month.is_none() => {
                format!("{moment}CE")
            }
            Some(moment) => moment.to_string(),
            None => edtf.to_owned(),
        };
        if start == end {
            text(start)
        } else {
            format!("{} - {}", text(start), text(end)).trim().to_owned()
        }
    }
}

fn fault(span: &date_text::Span) -> Option<&'static str> {
    let mut ends = span.start.iter().chain(&span.end);
    if span.is_reversed() {
        Some(
            "ends before it starts. It is kept as given: check the order, and whether each end is BCE or CE",
        )
    } else if ends.any(|end| end.year > LAST_LIKELY_YEAR) {
        Some(
            "lies in the future. It is kept as given: check whether BCE is missing, or whether it is a spreadsheet's number for a day",
        )
    } else {
        None
    }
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
