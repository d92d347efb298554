//! The years that a timeline spans. They are counted astronomically, and cut where a historian would cut them.

use itertools::Itertools;

use crate::archive::catalogue::Year;
use crate::web::atlas::rounded;

/// A single year is shown among its neighbours.
const LEAST_YEARS: i32 = 10;

#[derive(Clone, Copy)]
pub struct Axis {
    pub first: i32,
    pub last: i32,
    /// The length of a period, for counting records.
    pub step: i32,
}

impl Axis {
    /// Widened to whole periods, of which there are about `periods` at most.
    pub fn over((first, last): (i32, i32), periods: i32) -> Self {
        let spare = (LEAST_YEARS - (last - first)).max(0) / 2;
        let (first, last) = (first - spare, last + spare);
        let step = round_step((last - first) / periods + 1);
        let start_of = |year: i32| {
            boundary(
                if year > 0 {
                    year / step
                } else {
                    (year - 1).div_euclid(step)
                },
                step,
            )
        };
        let end = boundary(
            if last > 0 {
                last / step + 1
            } else {
                (last - 1).div_euclid(step) + 1
            },
            step,
        );
        Self {
            first: start_of(first),
            last: end - 1,
            step,
        }
    }

    /// How far along the start of a year lies, in hundredths.
    pub fn percent(&self, year: i32) -> f64 {
        rounded(
            f64::from(year.clamp(self.first, self.last + 1) - self.first) * 100.0
                / f64::from(self.last + 1 - self.first),
        )
    }

    /// The first and last year of each period.
    pub fn periods(&self) -> Vec<(i32, i32)> {
        self.boundaries(self.step)
            .tuple_windows()
            .map(|(start, next)| (start, next - 1))
            .collect()
    }

    /// The place and name of some round years, `most` at most.
    pub fn ticks(&self, most: i32) -> impl Iterator<Item = (f64, String)> {
        let name = |year| {
            if self.first < 1 && year == 1 {
                "1 CE".to_owned()
            } else {
                Year(year).to_string()
            }
        };
        let step = round_step((self.last + 1 - self.first) / most + 1);
        self.boundaries(step)
            .map(move |year| (self.percent(year), name(year)))
    }

    fn boundaries(&self, step: i32) -> impl Iterator<Item = i32> {
        let all = ((self.first - 1).div_euclid(step)..=(self.last + 1).div_euclid(step) + 1)
            .map(move |count| boundary(count, step));
        all.dedup()
            .filter(|year| (self.first..=self.last + 1).contains(year))
    }
}

/// In steps of a century: 200 BCE, 100 BCE, 1, 100, 200.
fn boundary(count: i32, step: i32) -> i32 {
    count * step + i32::from(count <= 0)
}

/// The first of 1, 2, 5, 10, 20, 50 and so on that is long enough.
fn round_step(least: i32) -> i32 {
    let mut steps = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i32.pow(power)));
    steps.find(|&step| step >= least).unwrap_or(least)
}

/// Such as “1800–1899”, “500–401 BCE” or “30 BCE – 395 CE”.
pub fn in_words((first, last): (i32, i32)) -> String {
    match (first > 0, last > 0) {
        _ if first == last => Year(first).to_string(),
        (false, false) => format!("{}–{}", 1 - first, Year(last)),
        (false, true) => format!("{} – {last} CE", Year(first)),
        (true, _) => format!("{first}–{last}"),
    }
}
