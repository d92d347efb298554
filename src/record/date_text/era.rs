//! The reckonings in which years are counted.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Era {
    Common,
    BeforeCommon,
    Hijri,
    /// Before the present, which is 1950.
    BeforePresent,
}

impl Era {
    pub fn named(word: &str) -> Option<Self> {
        match word {
            "ce" => Some(Self::Common),
            "bce" => Some(Self::BeforeCommon),
            "ah" => Some(Self::Hijri),
            "bp" => Some(Self::BeforePresent),
            _ => None,
        }
    }

    pub fn counts_down(self) -> bool {
        matches!(self, Self::BeforeCommon | Self::BeforePresent)
    }

    /// The first and last astronomical year of the span from the earlier of this era's years to the later.
    pub fn years(self, earlier: i32, later: i32) -> (i32, i32) {
        match self {
            Self::Common => (earlier, later),
            Self::BeforeCommon => (1 - earlier, 1 - later),
            Self::BeforePresent => (1950 - earlier, 1950 - later),
            Self::Hijri => (
                year_of_day(new_year(earlier)),
                year_of_day(new_year(later + 1) - 1),
            ),
        }
    }
}

/// The Julian day on which a year of the tabular Islamic calendar begins.
fn new_year(hijri: i32) -> i64 {
    let year = i64::from(hijri);
    1_948_440 + (year - 1) * 354 + (3 + 11 * year) / 30
}

/// In the Julian calendar until October 1582, as historians count.
fn year_of_day(day: i64) -> i32 {
    let days = if day < 2_299_161 {
        day - 1_721_424
    } else {
        let days = day - 1_721_426;
        // The leap days that the Gregorian calendar has left out.
        let centuries = (4 * days + 3) / 146_097;
        days + centuries - centuries / 4
    };
    ((4 * days + 3) / 1461 + 1) as i32
}
