//! A date from its text, its two ends and their eras.

use super::Cells;
use crate::import::layout::is_era;
use crate::import::message::excerpt;
use crate::record::column::Column;
use crate::record::{Date, Field, Moment, heading_key, one_line};

fn parse(text: &str) -> Date {
    Date::parse(one_line(text)).0
}

impl Cells {
    pub(super) fn gather_date(&mut self) {
        let (has_start, has_end) = (self.has(&Column::Start), self.has(&Column::End));
        let has_era = self.has(&Column::Era) && self.has(&Column::Field(Field::Date));
        if !(has_start || has_end || has_era) {
            return;
        }
        let era = self.era(&Column::Era);
        let whole = self.found.fields.remove(&Field::Date);
        if whole.is_none() {
            (self.found.unsaid.start, self.found.unsaid.end) = (!has_start, !has_end);
        }
        let whole = self.in_era(whole.unwrap_or_default(), era.as_deref());
        let [start, end] = [
            (Column::Start, Column::StartEra),
            (Column::End, Column::EndEra),
        ]
        .map(|(end, own_era)| {
            let (text, own_era) = (self.take(&end), self.era(&own_era));
            self.in_era(text, own_era.as_deref().or(era.as_deref()))
        });
        let date = self.reconcile(whole, start, end);
        self.found.fields.insert(Field::Date, date);
    }

    fn era(&mut self, part: &Column) -> Option<String> {
        let text = Some(self.take(part)).filter(|text| !text.is_empty())?;
        if is_era(&text) {
            return Some(text);
        }
        let message = format!(
            "the era {} is not one such as BCE or CE, so the date was read without it.",
            excerpt(&text)
        );
        self.warn(Field::Date, message);
        self.keep(part.name(), text);
        None
    }

    fn in_era(&mut self, text: String, era: Option<&str>) -> String {
        let Some(era) = era.filter(|_| text.contains(char::is_numeric)) else {
            return text;
        };
        let is_before = |era: &str| heading_key(era).contains("bc");
        let mut words = text.split(|letter: char| !letter.is_alphabetic() && letter != '.');
        match words.rfind(|word| is_era(word)) {
            // A minus beside BCE only says the same again.
            None if is_before(era) => {
                format!("{} {era}", text.trim().trim_start_matches(['-', '−']))
            }
            None => format!("{} {era}", text.trim()),
            Some(own) if is_before(own) == is_before(era) => text,
            Some(_) => {
                let message = format!(
                    "{} disagrees with the era {} beside it, which was passed over.",
                    excerpt(&text),
                    excerpt(era)
                );
                self.warn(Field::Date, message);
                text
            }
        }
    }

    /// The date, where a sheet may give it both in words and by its ends. What is not taken is kept beside it.
    fn reconcile(&mut self, whole: String, start: String, end: String) -> String {
        let is_edtf = |end: &str| Moment::from_edtf(end).is_some_and(|moment| moment.edtf() == end);
        let is_signed =
            |end: &String| end.starts_with('-') && end.len() == 5 && !end.starts_with("-0");
        let are_edtf = [&start, &end]
            .iter()
            .all(|end| end.is_empty() || is_edtf(end));
        // Elsewhere -1499 may be 1499 BCE, but under our own headings it is 1500 BCE.
        let range = if (self.is_export || self.has_our_ends)
            && are_edtf
            && [&start, &end].into_iter().any(is_signed)
        {
            let range = Date::text_of_edtf(&start, &end);
            if !self.is_export && whole.trim().is_empty() {
                let message = format!(
                    "the years with a minus sign were read as in EDTF, as {}. If -1500 means 1500 BCE in this sheet, write BCE.",
                    excerpt(&range)
                );
                self.warn(Field::Date, message);
            }
            range
        } else if start == end {
            start.clone()
        } else {
            format!("{start} - {end}").trim().to_owned()
        };
        if whole.trim().is_empty() {
            return range;
        }
        let (given, ends) = (parse(&whole), parse(&range));
        let repeated = [(&start, &given.start), (&end, &given.end)]
            .iter()
            .all(|(cell, edtf)| cell.is_empty() || Some(*cell) == edtf.as_ref());
        if repeated
            || (given.years().is_some() && (&given.start, &given.end) == (&ends.start, &ends.end))
        {
            return whole;
        }
        if self.is_export {
            let message = format!(
                "the start and end {} disagree with the date, and were passed over. To redate the record, change its date.",
                excerpt(&range)
            );
            self.notice(Field::Date, message);
            return whole;
        }
        let is_closed = !start.is_empty() && !end.is_empty();
        let ends_count = match (given.years(), ends.years()) {
            (None, years) => years.is_some(),
            (Some((first, last)), Some((from, to))) if is_closed && (last < from || to < first) => {
                let message = format!(
                    "{} lies outside the start and end {} beside it. The date was taken: check which is right.",
                    excerpt(&whole),
                    excerpt(&range)
                );
                self.warn(Field::Date, message);
                false
            }
            // The sheet's own years say better than we can what its “early 19th century” means.
            (Some(years), Some(own)) => is_closed && years.0 != years.1 && years != own,
            (Some(_), None) => false,
        };
        if ends_count {
            self.keep("date in words", whole);
            return range;
        }
        self.keep("start date", start);
        self.keep("end date", end);
        whole
    }
}
