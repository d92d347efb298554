//! Parts of the board, most of them as a piece sees them from its own end.

use std::fmt;

use itertools::Itertools;

use super::fields::{Fields, items, word, words};
use crate::rule::{Value, listed};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Region {
    Anywhere,
    LastRank,
    OwnHalf,
    FarHalf,
    Edge,
    Corners,
    Centre,
    Marked,
    OwnStart,
    EnemyStart,
    #[strum(disabled)]
    Point(String),
    /// The first player's points, turned round for each of the others.
    #[strum(disabled)]
    Turned(Vec<String>),
    /// Counted from 1 at the player's own edge and left, or from -1 at the other end. An empty list is all.
    #[strum(disabled)]
    Block {
        ranks: Vec<i16>,
        files: Vec<i16>,
    },
    /// One for each side.
    #[strum(disabled)]
    Each(Vec<Region>),
    #[strum(disabled)]
    Except(Box<Region>),
    #[strum(disabled)]
    Any(Vec<Region>),
}

impl Region {
    pub fn read(value: &Value) -> Result<Region, String> {
        let mut parts: Vec<Region> = items(value, 255)?.iter().map(part).try_collect()?;
        parts.sort();
        parts.dedup();
        Ok(match parts.len() {
            1 => parts.remove(0),
            _ => Region::Any(parts),
        })
    }
}

fn part(value: &Value) -> Result<Region, String> {
    if !value.is_table() {
        let name = word(value)?;
        let point = |_| Region::Point(name.to_owned());
        return Ok(name
            .replace("center", "centre")
            .parse()
            .unwrap_or_else(point));
    }
    let alone = |key| {
        value
            .get(key)
            .map(|inner| Fields::of(value, &[key]).map(|_| inner))
    };
    if let Some(inner) = alone("except") {
        return Ok(Region::Except(Box::new(Region::read(inner?)?)));
    }
    if let Some(inner) = alone("turned") {
        return Ok(Region::Turned(words(inner?)?));
    }
    if let Some(inner) = alone("each") {
        return items(inner?, 4)?
            .iter()
            .map(Region::read)
            .try_collect()
            .map(Region::Each);
    }
    let fields = Fields::of(value, &["ranks", "files", "turned", "each", "except"])?;
    let numbers = |key| -> Result<Vec<i16>, String> {
        let written = fields
            .get(key)
            .map_or(Ok(&[][..]), |list| items(list, 255))?;
        let numbers: Vec<i16> = written.iter().map(ordinal).try_collect()?;
        Ok(numbers.into_iter().sorted().dedup().collect())
    };
    Ok(Region::Block {
        ranks: numbers("ranks")?,
        files: numbers("files")?,
    })
}

fn ordinal(value: &Value) -> Result<i16, String> {
    match value.as_integer() {
        Some(number @ (-255..=-1 | 1..=255)) => Ok(number as i16),
        _ => Err(format!(
            "{value} is no rank or file: count from 1, or back from -1 at the other end"
        )),
    }
}

/// "rank 2 or 3 from the player's own edge".
fn counted(noun: &str, numbers: &[i16], ends: [&str; 2]) -> String {
    let from_end = |(sign, end): (i16, &str)| {
        let own = numbers.iter().filter(|number| number.signum() == sign);
        let own = listed(own.map(|number| number.abs()).sorted(), "or");
        (!own.is_empty()).then(|| format!("{noun} {own} from {end}"))
    };
    [1, -1]
        .into_iter()
        .zip(ends)
        .filter_map(from_end)
        .join(" or ")
}

impl fmt::Display for Region {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let words = match self {
            Region::Anywhere => "any square",
            Region::LastRank => "the last rank",
            Region::OwnHalf => "the player's own half",
            Region::FarHalf => "the far half",
            Region::Edge => "the edge",
            Region::Corners => "a corner",
            Region::Centre => "the centre",
            Region::Marked => "a marked square",
            Region::OwnStart => "the player's own starting squares",
            Region::EnemyStart => "the opponent's starting squares",
            Region::Point(name) => name,
            Region::Turned(points) => &format!(
                "{} (turned round for each player after the first)",
                listed(points, "or")
            ),
            Region::Block { ranks, files } => {
                let ranks = counted("rank", ranks, ["the player's own edge", "the far edge"]);
                let files = counted("file", files, ["the player's left", "the player's right"]);
                match (ranks.is_empty(), files.is_empty()) {
                    (true, true) => "any square",
                    (false, false) => &format!("{ranks}, within {files}"),
                    _ => &(ranks + &files),
                }
            }
            Region::Each(regions) => {
                let own = |(side, region)| format!("{region} for {{side{side}}}");
                &regions.iter().enumerate().map(own).join(", and ")
            }
            Region::Except(region) => &format!("any square but {region}"),
            Region::Any(parts) if parts.is_empty() => "no square",
            Region::Any(parts) => &listed(parts, "or"),
        };
        out.write_str(words)
    }
}
