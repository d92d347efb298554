//! One end of a date: a year, a month or a day.

use std::fmt;

pub const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moment {
    /// Astronomical: 0 is 1 BCE, and -2434 is 2435 BCE.
    pub year: i32,
    pub month: Option<u8>,
    pub day: Option<u8>,
    /// EDTF's `~` (about), `?` (doubtful) or `%` (both).
    pub qualifier: Option<char>,
}

impl Moment {
    pub fn of_year(year: i32) -> Self {
        Self {
            year,
            ..Self::default()
        }
    }

    pub fn from_edtf(edtf: &str) -> Option<Self> {
        let qualifier = edtf
            .chars()
            .next_back()
            .filter(|last| matches!(last, '~' | '?' | '%'));
        let plain = edtf
            .trim_start_matches('Y')
            .trim_end_matches(['~', '?', '%']);
        let (sign, unsigned) = plain
            .strip_prefix('-')
            .map_or((1, plain), |rest| (-1, rest));
        let mut parts = unsigned.splitn(3, '-');
        let year = parts
            .next()?
            .parse::<i32>()
            .ok()
            .filter(|year| (0..1_000_000).contains(year))?;
        let mut part = || parts.next().map(str::parse::<u8>).transpose().ok();
        Some(Self {
            year: sign * year,
            month: part()?,
            day: part()?,
            qualifier,
        })
    }

    /// EDTF lets nothing follow a year of more than four digits, not even a qualifier.
    pub fn edtf(&self) -> String {
        match self.year {
            0..=9999 => format!("{:04}{}", self.year, self.after_year()),
            -9999..0 => format!("{:05}{}", self.year, self.after_year()),
            long => format!("Y{long}"),
        }
    }

    fn after_year(&self) -> String {
        let mut text: String = self
            .month
            .into_iter()
            .chain(self.day)
            .map(|part| format!("-{part:02}"))
            .collect();
        text.extend(self.qualifier);
        text
    }

    pub fn is_bce(&self) -> bool {
        self.year < 1
    }

    /// The year as historians count it, in its era.
    pub fn year_of_era(&self) -> i32 {
        if self.is_bce() {
            1 - self.year
        } else {
            self.year
        }
    }

    /// Every fourth February may have 29 days, since old dates are often Julian.
    fn days_in_month(&self) -> u8 {
        match self.month {
            Some(2) if self.year % 4 == 0 => 29,
            Some(2) => 28,
            Some(4 | 6 | 9 | 11) => 30,
            _ => 31,
        }
    }

    /// Whether the Gregorian calendar, which EDTF counts by, has this month and day.
    pub fn exists(&self) -> bool {
        let skips_leap_day = self.month == Some(2) && self.year % 100 == 0 && self.year % 400 != 0;
        let days = self.days_in_month() - u8::from(skips_leap_day);
        self.month.is_none_or(|month| (1..=12).contains(&month))
            && self.day.is_none_or(|day| (1..=days).contains(&day))
    }

    pub fn ends_month(&self) -> bool {
        self.day.is_none_or(|day| day == self.days_in_month())
    }

    pub fn first_day(&self) -> (i32, u8, u8) {
        (self.year, self.month.unwrap_or(1), self.day.unwrap_or(1))
    }

    pub fn last_day(&self) -> (i32, u8, u8) {
        (self.year, self.month.unwrap_or(12), self.day.unwrap_or(31))
    }

    pub fn is_after(&self, other: &Self) -> bool {
        self.first_day() > other.last_day()
    }

    /// “c. 1 October 1922”, with no era.
    pub fn in_words(&self) -> String {
        let about = if matches!(self.qualifier, Some('~' | '%')) {
            "c. "
        } else {
            ""
        };
        let doubt = if matches!(self.qualifier, Some('?' | '%')) {
            "?"
        } else {
            ""
        };
        let day = self.day.map(|day| format!("{day} ")).unwrap_or_default();
        let month = self
            .month
            .and_then(|month| MONTHS.get(usize::from(month).checked_sub(1)?));
        let month = month.map(|name| format!("{name} ")).unwrap_or_default();
        format!("{about}{day}{month}{}{doubt}", self.year_of_era())
    }

    /// Early years carry “CE”, lest they be taken for counts.
    pub fn era(&self) -> &'static str {
        match self.year {
            ..1 => " BCE",
            1..1000 => " CE",
            _ => "",
        }
    }
}

/// As the Ludii portal writes it: `2435-01-01BCE`.
impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{:04}{}{}",
            self.year_of_era(),
            self.after_year(),
            if self.is_bce() { "BCE" } else { "" }
        )
    }
}
