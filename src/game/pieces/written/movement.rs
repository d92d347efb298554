//! One way in which a piece moves.

use itertools::{Itertools, iproduct};

use super::fields::{Fields, choice, items, number};
use super::{Region, Step, Ways};
use crate::rule::{Value, listed};

/// A distance with no limit.
pub const FAR: u8 = u8::MAX;
const MOST_MOVES: usize = 12;
const MOST_LEGS: usize = 4;

/// Sorted and merged as it is read, so that moves which play alike also read alike.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Move {
    pub when: Vec<When>,
    pub from: Region,
    pub captures: Captures,
    pub gait: Gait,
    pub least: u8,
    pub most: u8,
    /// So many of the first points on a path may be occupied.
    pub jumps: u8,
    pub to: Region,
    /// The only kinds that it captures, if any are named.
    pub takes: Vec<String>,
    pub ways: Ways,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gait {
    Slide,
    /// Along a line, whatever stands between.
    Jump,
    /// The longer and the shorter side.
    Leap(u8, u8),
    /// The steps after the first: outwards in these ways, or with none, at a right angle.
    Path(Vec<Option<Ways>>),
    /// Over exactly one piece. `over` holds kinds, "own" and "enemy".
    Hop {
        over: Vec<String>,
        lands_next: bool,
    },
    Fly,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Captures {
    Also,
    Never,
    Only,
    Hopped,
    Swaps,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case")]
pub enum When {
    Once,
    Unmoved,
    JustPromoted,
    Backed,
    NoCaptureYet,
    NeverChecked,
    FirstCheck,
    InCheck,
    NotInCheck,
    NotThroughCheck,
}

/// Each gait's key, and the keys that go with it alone.
const GAITS: [(&str, &[&str]); 7] = [
    ("step", &[]),
    ("slide", &["least", "most", "exactly"]),
    ("jump", &["least", "most", "exactly"]),
    ("leap", &["towards", "most"]),
    ("path", &["least", "most", "onwards", "jumps"]),
    ("hop", &["least", "most", "exactly", "over", "lands-next"]),
    ("fly", &[]),
];

impl Move {
    pub fn read(value: &Value) -> Result<Vec<Move>, String> {
        let mut moves: Vec<Move> = items(value, MOST_MOVES)?.iter().map(one).try_collect()?;
        moves.sort();
        moves.dedup_by(|next, kept| {
            let ways = Ways(kept.ways.0 | next.ways.0);
            let alike = Move {
                ways: kept.ways,
                ..next.clone()
            } == *kept;
            if alike {
                kept.ways = ways;
            }
            alike
        });
        Ok(moves)
    }

    /// Each series of steps that it may take. The last is repeated as far as `most` allows.
    pub fn courses(&self) -> Vec<Vec<Step>> {
        let straight = self.ways.steps().map(|step| vec![step]).collect();
        match &self.gait {
            Gait::Fly => Vec::new(),
            Gait::Slide | Gait::Jump | Gait::Hop { .. } => straight,
            &Gait::Leap(long, short) => {
                let (long, short) = (i16::from(long), i16::from(short));
                let leaps = iproduct!([(long, short), (short, long)], [1, -1], [1, -1]);
                let leaps = leaps.map(|((right, forward), x, y)| (right * x, forward * y));
                let admitted = leaps.filter(|&leap| self.ways.admits(leap));
                admitted.sorted().dedup().map(|leap| vec![leap]).collect()
            }
            Gait::Path(legs) => legs.iter().fold(straight, |courses, &leg| {
                courses
                    .iter()
                    .flat_map(|course| continued(course, leg))
                    .collect()
            }),
        }
    }
}

fn continued(course: &[Step], leg: Option<Ways>) -> Vec<Vec<Step>> {
    let (right, forward) = course[course.len() - 1];
    let goes_on = |&(x, y): &Step| match leg {
        Some(_) => x * right + y * forward > 0,
        None => x * right + y * forward == 0,
    };
    let steps = leg.unwrap_or(Ways::ANY).steps().filter(goes_on);
    steps.map(|step| [course, &[step]].concat()).collect()
}

fn one(value: &Value) -> Result<Move, String> {
    let named = GAITS
        .iter()
        .find_map(|&(key, own)| Some((key, own, value.get(key)?)));
    let (key, own, written) = named.ok_or_else(|| {
        let gaits = listed(GAITS.map(|(key, _)| format!("`{key}`")), "or");
        format!("{value} is not a move such as {{ step = \"any\" }}: it needs {gaits}")
    })?;
    let shared = ["captures", "takes", "from", "to", "when"];
    let fields = Fields::of(value, &[&[key], own, &shared].concat())?;
    let (gait, ways, usual) = gait(key, written, &fields)?;
    let [exactly, least, most] = [
        fields.number("exactly")?,
        fields.number("least")?,
        fields.number("most")?,
    ];
    let least = exactly.or(least).unwrap_or(usual.0);
    let most = exactly.or(most).unwrap_or(usual.1.max(least));
    let conditions = fields
        .get("when")
        .map_or(Ok(&[][..]), |list| items(list, 10))?;
    let conditions: Vec<When> = conditions.iter().map(choice).try_collect()?;
    let read = Move {
        when: conditions.into_iter().sorted().dedup().collect(),
        from: fields.region("from")?,
        to: fields.region(if gait == Gait::Fly { "fly" } else { "to" })?,
        captures: fields.get("captures").map_or(Ok(Captures::Also), choice)?,
        takes: fields.words("takes")?,
        jumps: fields.number("jumps")?.unwrap_or(0),
        gait,
        least,
        most,
        ways,
    };
    let hops = matches!(read.gait, Gait::Hop { .. });
    let is_straight = hops || matches!(read.gait, Gait::Slide | Gait::Jump);
    let fault = if least > most || (hops && most < 2) {
        "no distance is left between `least` and `most`"
    } else if read.captures == Captures::Hopped && !hops {
        "only a `hop` can capture what it has hopped"
    } else if ways.follows_lines() && !is_straight {
        "only a `step`, `slide`, `jump` or `hop` can follow the lines"
    } else if !is_straight && read.gait != Gait::Fly && read.courses().is_empty() {
        "these directions lead nowhere"
    } else {
        return Ok(read);
    };
    Err(format!("in {value}, {fault}"))
}

/// With its directions, and its least and greatest distance where none is given.
fn gait(key: &str, written: &Value, fields: &Fields) -> Result<(Gait, Ways, (u8, u8)), String> {
    Ok(match key {
        "step" => (Gait::Slide, Ways::read(written)?, (1, 1)),
        "slide" => (Gait::Slide, Ways::read(written)?, (1, FAR)),
        "jump" => (Gait::Jump, Ways::read(written)?, (2, 2)),
        "hop" => {
            let (over, lands_next) = (fields.words("over")?, fields.flag("lands-next")?);
            (
                Gait::Hop { over, lands_next },
                Ways::read(written)?,
                (1, FAR),
            )
        }
        "leap" => {
            let (one, other) = match written.as_array().map(Vec::as_slice) {
                Some([one, other]) => (number(one, 1)?, number(other, 1)?),
                _ if written.as_str() == Some("knight") => (2, 1),
                _ => {
                    return Err(format!(
                        "a leap is \"knight\" or two numbers such as [3, 1], not {written}"
                    ));
                }
            };
            let ways = fields.get("towards").map_or(Ok(Ways::ANY), Ways::read)?;
            (Gait::Leap(one.max(other), one.min(other)), ways, (1, 1))
        }
        "path" => {
            let Some((first, legs @ [_, ..])) = items(written, MOST_LEGS)?.split_first() else {
                return Err(
                    "a path has two steps or more, such as [\"orthogonal\", \"diagonal\"]"
                        .to_owned(),
                );
            };
            let leg = |leg: &Value| {
                (leg.as_str() != Some("turn"))
                    .then(|| Ways::read(leg))
                    .transpose()
            };
            let steps = legs.len() as u8 + 1;
            let most = if fields.flag("onwards")? { FAR } else { steps };
            (
                Gait::Path(legs.iter().map(leg).try_collect()?),
                Ways::read(first)?,
                (steps, most),
            )
        }
        _ => (Gait::Fly, Ways::ANY, (1, 1)),
    })
}
