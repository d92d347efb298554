//! The pieces of each side, where they start, and which way they face.

use itertools::Itertools;

use super::fields::{Fields, choice, items, number, numbers_by_kind, word, words};
use super::{sentence, so_many};
use crate::rule::{Value, capitalised, listed};

pub enum Army {
    /// Those beyond the start are of the last kind.
    InAll(u8),
    ByKind(Vec<(String, u8)>),
}

impl Army {
    /// One for all sides, or one for each.
    pub fn read(value: &Value) -> Result<Vec<Army>, String> {
        let one = |value: &Value| match value {
            Value::Table(_) => numbers_by_kind(value).map(Army::ByKind),
            _ => number(value, 1).map(Army::InAll),
        };
        match items(value, 4)? {
            [] => Err("give a number, or a table such as { rook = 2, pawn = 8 }".to_owned()),
            armies => armies.iter().map(one).collect(),
        }
    }

    pub fn words(armies: &[Army]) -> String {
        let said = armies.iter().map(|army| match army {
            Army::InAll(count) => format!("{count} piece{}", if *count == 1 { "" } else { "s" }),
            Army::ByKind(counts) => {
                let counts = counts.iter().sorted_by_key(|(_, count)| count);
                listed(counts.map(|(kind, count)| so_many(*count, kind)), "and")
            }
        });
        let own = |(side, army)| match armies.len() {
            1 => format!("Each side has {army}"),
            _ => format!("{{side{side}}}: {army}"),
        };
        said.enumerate().map(own).join(". ")
    }
}

pub enum Layout {
    /// From the player's own edge and left: runs of one kind, or of empty squares.
    Rows(Vec<Vec<(u8, Option<String>)>>),
    Points(Vec<(String, Vec<String>)>),
}

pub struct Start {
    /// None for an empty board, one for all sides, or one for each.
    pub layouts: Vec<Layout>,
    /// The second side stands as in a mirror, and not as seen from its own seat.
    pub mirrored: bool,
}

impl Start {
    pub fn read(value: &Value) -> Result<Start, String> {
        let (mut layouts, mut mirrored) = (Vec::new(), false);
        let written = if value.as_str() == Some("empty") {
            &[]
        } else {
            items(value, 4)?
        };
        for layout in written {
            let fields = Fields::of(layout, &["rows", "points", "mirrored"])?;
            mirrored = fields.flag("mirrored")?;
            if mirrored && written.len() > 1 {
                return Err("a start that is given for each side cannot be `mirrored`".to_owned());
            }
            layouts.push(match (fields.get("rows"), fields.get("points")) {
                (Some(rows), None) => Layout::Rows(items(rows, 64)?.iter().map(row).try_collect()?),
                (None, Some(Value::Table(points))) => {
                    let read = |(kind, points): (&String, _)| words(points).map(|points| (kind.clone(), points));
                    let points: Vec<_> = points.iter().map(read).try_collect()?;
                    Layout::Points(points.into_iter().sorted().collect())
                }
                _ => return Err("a start has either `rows`, such as [\"rook king rook\", \"3*pawn\"], or `points`, such as { king = [\"b1\"] }".to_owned()),
            });
        }
        Ok(Start { layouts, mirrored })
    }

    pub fn words(&self) -> String {
        let others = if self.mirrored {
            "The other side stands as in a mirror"
        } else {
            "Each side stands so, as seen from its own seat"
        };
        match self.layouts.as_slice() {
            [] => "The board starts empty".to_owned(),
            [all] => format!("{{side0}}: {}. {others}", all.words()),
            each => {
                let own = |(side, layout): (usize, &Layout)| {
                    format!("{{side{side}}}: {}", layout.words())
                };
                each.iter().enumerate().map(own).join(". ")
            }
        }
    }
}

/// "rook - king 3*pawn".
fn row(value: &Value) -> Result<Vec<(u8, Option<String>)>, String> {
    let text = if value.as_str() == Some("") {
        ""
    } else {
        word(value)?
    };
    let mut runs: Vec<(u8, Option<String>)> = Vec::new();
    for token in text
        .split([' ', ',', '\t'])
        .filter(|token| !token.is_empty())
    {
        let (count, kind) = token.split_once(['*', '×']).unwrap_or(("1", token));
        let count = count
            .parse::<u8>()
            .ok()
            .filter(|&count| count > 0 && !kind.is_empty());
        let count = count
            .ok_or_else(|| format!("\"{token}\" is not a run such as \"8*pawn\" or \"3*-\""))?;
        let kind = (kind != "-").then(|| kind.to_owned());
        match runs.last_mut() {
            Some((run, same)) if *same == kind => *run = run.saturating_add(count),
            _ => runs.push((count, kind)),
        }
    }
    runs.pop_if(|(_, kind)| kind.is_none());
    Ok(runs)
}

impl Layout {
    fn words(&self) -> String {
        let run = |(count, kind): &(u8, Option<String>)| match (count, kind) {
            (1, Some(kind)) => format!("{{kind:{kind}}}"),
            (_, Some(kind)) => so_many(*count, kind),
            (1, None) => "a gap".to_owned(),
            (_, None) => format!("a gap of {count}"),
        };
        let said: Vec<String> = match self {
            Layout::Rows(rows) => {
                let filled = rows.iter().zip(1..).filter(|(row, _)| !row.is_empty());
                let row = |(row, rank): (&Vec<_>, u8)| {
                    format!(
                        "on rank {rank}, from the left, {}",
                        row.iter().map(run).join(", ")
                    )
                };
                filled.map(row).collect()
            }
            Layout::Points(points) => {
                let kind = |(kind, points): &(String, Vec<String>)| {
                    let key = if points.len() == 1 { "kind" } else { "kinds" };
                    format!("{{{key}:{kind}}} on {}", listed(points, "and"))
                };
                points.iter().map(kind).collect()
            }
        };
        sentence(&said, "nothing on the board", |said| said.join("; "))
    }
}

/// In the order of the ways that they face: up, right, down and left.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "lowercase")]
pub enum Seat {
    Bottom,
    Left,
    Top,
    Right,
}

pub fn seats(value: &Value) -> Result<Vec<Seat>, String> {
    items(value, 4)?.iter().map(choice).collect()
}

pub fn seat_words(value: &Value) -> Result<String, String> {
    let none = "The first side sits at the bottom, and play passes anticlockwise";
    Ok(sentence(&seats(value)?, none, |seats| {
        let own = |(side, seat)| format!("{{side{side}}} at the {seat}");
        format!(
            "In the order of play: {}",
            listed(seats.iter().enumerate().map(own), "and")
        )
    }))
}

/// The starting points of the pieces that do not face away from their seat, for each of [`HEADINGS`].
pub struct Facings(Vec<Vec<String>>);

/// Anticlockwise is up, on a round board.
const HEADINGS: [&str; 6] = ["up", "right", "down", "left", "anticlockwise", "clockwise"];

impl Facings {
    pub fn read(value: &Value) -> Result<Facings, String> {
        if items(value, 255)?.is_empty() {
            return Ok(Facings(Vec::new()));
        }
        let fields = Fields::of(value, &HEADINGS)?;
        HEADINGS
            .iter()
            .map(|key| fields.words(key))
            .try_collect()
            .map(Facings)
    }

    /// Each point, with its quarter turns clockwise from up.
    pub fn points(&self) -> impl Iterator<Item = (&str, u8)> {
        let headed = self.0.iter().zip([0, 1, 2, 3, 0, 2]);
        headed.flat_map(|(points, turns)| points.iter().map(move |point| (point.as_str(), turns)))
    }

    pub fn words(&self) -> String {
        let headed = self
            .0
            .iter()
            .zip(HEADINGS)
            .filter(|(points, _)| !points.is_empty());
        let said =
            headed.map(|(points, way)| format!("from {}, forward is {way}", listed(points, "and")));
        let none = "Forward is away from the player's own edge";
        sentence(&said.collect_vec(), none, |said| {
            capitalised(&said.join("; "))
        })
    }
}
