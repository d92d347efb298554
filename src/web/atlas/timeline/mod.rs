//! Draws a timeline as SVG. Across, it is measured in hundredths, so its type keeps its size on any screen.

mod axis;
mod lanes;
#[cfg(test)]
mod tests;

use askama::Template;
use itertools::Itertools;

pub use axis::{Axis, in_words};
pub use lanes::{Lane, span};

use super::colouring::Colouring;
use super::symbol::Symbol;
use super::{brief, rounded};
use crate::archive::catalogue::{Card, Matches, Query, Year};
use crate::archive::{Archive, Result};
use crate::web::print;

/// Heights, in pixels.
const COLUMNS_HEIGHT: f64 = 110.0;
const ROOM_FOR_COUNTS: f64 = 16.0;
const TICKS_HEIGHT: usize = 28;
const LANE_HEIGHT: usize = 33;
const PRINTED_LANE_HEIGHT: usize = 16;
/// Widths in print. The dates have the rest of the figure.
const LABELS_WIDTH: f64 = 236.0;
const BARS_WIDTH: f64 = 284.0;
const DATES_WIDTH: f64 = print::WIDTH - 2.0 * print::MARGIN - LABELS_WIDTH - BARS_WIDTH - 8.0;
/// The least, so that one record does not make a tower.
const COUNT_OF_FULL_COLUMN: usize = 4;
/// With more lanes than this, the years are named again beneath them.
const LANES_IN_SIGHT: usize = 12;

#[derive(Template)]
#[template(path = "atlas/timeline.svg")]
pub struct Timeline {
    axis: Axis,
    most_ticks: i32,
    columns: Vec<Column>,
    lanes: Vec<Lane>,
    /// How many lanes, at the top, are for the values of a rule.
    of_values: usize,
    /// Then each lane is one line: its label, its bars and its dates, side by side.
    is_printed: bool,
}

impl askama::filters::HtmlSafe for Timeline {}

/// The records whose dates overlap one period.
struct Column {
    years: (i32, i32),
    count: usize,
    left: f64,
    width: f64,
    height: f64,
    address: Option<String>,
}

impl Timeline {
    /// None if no record has a date. A query's own years bound the axis.
    pub fn large(
        archive: &Archive,
        matches: &Matches,
        colouring: &Colouring,
    ) -> Result<Option<Self>> {
        Self::with_lanes(archive, matches, colouring, false)
    }

    /// Short enough for one page. It has columns only where records share their lanes.
    pub fn printed(
        archive: &Archive,
        matches: &Matches,
        colouring: &Colouring,
    ) -> Result<Option<Self>> {
        let Some(mut timeline) = Self::with_lanes(archive, matches, colouring, true)? else {
            return Ok(None);
        };
        if timeline.lanes.len() == timeline.of_values + dated(matches).len() {
            timeline.columns.clear();
        }
        (timeline.columns.iter_mut()).for_each(|column| column.address = None);
        for lane in &mut timeline.lanes {
            let room = LABELS_WIDTH - 26.0;
            lane.label = print::cut(&lane.label, room * 0.7, print::SIZE);
            let left = room - print::width(&lane.label, print::SIZE * 1.05);
            lane.detail = print::cut(&lane.detail, left, print::SIZE);
            lane.address = None;
            // A pale bar is lost in a photocopy.
            (lane.bars.iter_mut()).for_each(|bar| bar.opacity = 0.3 + 0.7 * bar.opacity);
        }
        Ok(Some(timeline))
    }

    fn with_lanes(
        archive: &Archive,
        matches: &Matches,
        colouring: &Colouring,
        is_printed: bool,
    ) -> Result<Option<Self>> {
        let (cards, query) = (dated(matches), &matches.query);
        let Some(years) = span(&cards) else {
            return Ok(None);
        };
        let axis = Axis::over(within(query, years), if is_printed { 14 } else { 32 });
        let series = colouring.series.iter();
        let mut lanes = series
            .filter_map(|own| Lane::of_series(own, &axis))
            .collect_vec();
        let of_values = lanes.len();
        lanes.extend(Lane::all(
            archive, matches, &cards, &axis, colouring, is_printed,
        )?);
        Ok(Some(Self {
            axis,
            most_ticks: if is_printed { 5 } else { 11 },
            is_printed,
            of_values,
            columns: columns(&cards, &axis, query),
            lanes,
        }))
    }

    pub fn columns_only(matches: &Matches) -> Option<Self> {
        let cards = dated(matches);
        let axis = Axis::over(span(&cards)?, 20);
        Some(Self {
            axis,
            most_ticks: 5,
            of_values: 0,
            is_printed: false,
            columns: columns(&cards, &axis, &matches.query),
            lanes: Vec::new(),
        })
    }

    pub fn lanes_only(axis: Axis, lanes: Vec<Lane>) -> Self {
        Self {
            axis,
            most_ticks: 5,
            of_values: 0,
            is_printed: false,
            columns: Vec::new(),
            lanes,
        }
    }

    /// How to read it.
    pub fn key(&self) -> String {
        if self.columns.is_empty() {
            return "A bar spans the whole years in which a record’s dates fall.".to_owned();
        }
        let period = match self.axis.step {
            1 => "year".to_owned(),
            years => format!("period of {years} years"),
        };
        let shaded = self
            .lanes
            .iter()
            .flat_map(|lane| &lane.bars)
            .any(|bar| bar.opacity < 1.0);
        let shading = if shaded {
            " A line is stronger where more of its records overlap."
        } else {
            ""
        };
        format!("Columns count the records whose dates overlap each {period}.{shading}")
    }

    /// A year's name leans inwards where it would overhang an end of the axis.
    fn anchor(&self, percent: &f64, name: &str) -> &'static str {
        let half_width = 4.0 * name.len() as f64 / f64::from(self.most_ticks);
        match percent {
            _ if *percent < half_width => "start",
            _ if *percent > 100.0 - half_width => "end",
            _ => "middle",
        }
    }

    /// The symbol before a lane's label.
    fn badge(&self, lane: &Lane, top: &usize) -> Option<Symbol> {
        let middle = (
            self.label_left() + 8.0,
            *top as f64 + if self.is_printed { 8.0 } else { 10.0 },
        );
        (lane.symbol.kind != Symbol::PLAIN).then(|| lane.symbol.at(middle))
    }

    fn label_left(&self) -> f64 {
        if self.is_printed { -LABELS_WIDTH } else { 0.0 }
    }

    /// From a lane's top to the foot of its words, and to the top of its bars.
    fn drops(&self) -> (usize, usize) {
        if self.is_printed { (12, 4) } else { (14, 19) }
    }

    /// In print a long date is set smaller, since a date that is cut would be another date.
    fn dates_size(&self, lane: &Lane) -> f64 {
        rounded((DATES_WIDTH / print::width(&lane.dates, 1.0)).min(print::SIZE))
    }

    fn lane_height(&self) -> usize {
        if self.is_printed {
            PRINTED_LANE_HEIGHT
        } else {
            LANE_HEIGHT
        }
    }

    fn ticks_top(&self) -> usize {
        if self.columns.is_empty() {
            0
        } else {
            COLUMNS_HEIGHT as usize
        }
    }

    fn lane_top(&self, lane: usize) -> usize {
        self.ticks_top() + TICKS_HEIGHT + lane * self.lane_height()
    }

    /// The top of each row of years.
    fn tick_rows(&self) -> impl Iterator<Item = usize> {
        let beneath =
            (self.lanes.len() > LANES_IN_SIGHT).then(|| self.lane_top(self.lanes.len()) + 4);
        std::iter::once(self.ticks_top()).chain(beneath)
    }

    pub fn height(&self) -> usize {
        self.lane_top(self.lanes.len()) + (self.tick_rows().count() - 1) * TICKS_HEIGHT
    }
}

pub fn undated(matches: &Matches) -> usize {
    matches.cards().filter(|card| card.years.is_none()).count()
}

fn dated(matches: &Matches) -> Vec<&Card> {
    matches
        .cards()
        .filter(|card| card.years.is_some())
        .collect()
}

fn within(query: &Query, (first, last): (i32, i32)) -> (i32, i32) {
    (
        query.from.map_or(first, |from| from.0.max(first)),
        query.to.map_or(last, |to| to.0.min(last)),
    )
}

/// Each column's count is that of the query which it leads to.
fn columns(cards: &[&Card], axis: &Axis, query: &Query) -> Vec<Column> {
    let periods = axis
        .periods()
        .into_iter()
        .map(|period| within(query, period))
        .filter(|(first, last)| first <= last)
        // A period that the query cuts down to a sliver joins the one beside it.
        .coalesce(|one, next| {
            let is_sliver = |(first, last): (i32, i32)| 2 * (last + 1 - first) < axis.step;
            if is_sliver(one) || is_sliver(next) {
                Ok((one.0, next.1))
            } else {
                Err((one, next))
            }
        });
    let overlapping = |(first, last)| {
        cards
            .iter()
            .filter_map(|card| card.years)
            .filter(|&(start, end)| start <= last && first <= end)
            .count()
    };
    let counted = periods
        .map(|years| (years, overlapping(years)))
        .filter(|&(_, count)| count > 0)
        .collect_vec();
    let highest = counted
        .iter()
        .map(|&(_, count)| count)
        .fold(COUNT_OF_FULL_COLUMN, usize::max);
    let column = |(years @ (first, last), count): ((i32, i32), usize)| Column {
        years,
        count,
        left: axis.percent(first),
        width: rounded(axis.percent(last + 1) - axis.percent(first)),
        height: rounded(
            (count as f64 / highest as f64 * (COLUMNS_HEIGHT - ROOM_FOR_COUNTS)).max(2.0),
        ),
        address: Some(
            Query {
                from: Some(Year(first)),
                to: Some(Year(last)),
                ..query.clone()
            }
            .at("/timeline"),
        ),
    };
    counted.into_iter().map(column).collect()
}
