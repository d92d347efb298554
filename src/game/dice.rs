//! Cowries, sticks and numbered dice: the ways in which they fall, and how likely each is.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Deserialize;

use super::{Die, Random};
use crate::rule::{Value, listed};

const MAX_LOTS: u8 = 12;
pub const MAX_DICE: u8 = 4;
const MAX_FACES: usize = 8;
const MAX_PIPS: u8 = 25;
/// A fall is known by a byte.
const MAX_FALLS: usize = 250;

/// What is thrown, as a ruleset writes it.
#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields)]
pub enum Kit {
    Cowries { cowries: u8 },
    Sticks { sticks: u8 },
    Numbered { dice: u8, faces: Vec<u8> },
    Unlike { dice: Vec<Vec<u8>> },
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Fall {
    /// So many lots lie face up.
    Up(u8),
    /// One lot alone lies face up, and has this value of its own.
    Lone(u8),
    /// The numbers on the dice, smallest first.
    Faces(Vec<u8>),
}

impl Kit {
    pub fn read(value: &Value) -> Result<Kit, String> {
        value.clone().try_into().ok().filter(Kit::is_sound).ok_or_else(|| {
            format!(
                "dice are written {{ cowries = 7 }} or {{ sticks = 4 }}, with 1 to {MAX_LOTS} of them, or \
                 {{ dice = 2, faces = [1, 2, 5, 6] }}, with 1 to {MAX_DICE} dice and 2 to {MAX_FACES} faces from 0 to {MAX_PIPS}; \
                 dice that differ are listed, as in {{ dice = [[1, 3, 4], [2, 5, 6]] }}"
            )
        })
    }

    fn is_sound(&self) -> bool {
        let is_die = |faces: &&[u8]| {
            (2..=MAX_FACES).contains(&faces.len()) && faces.iter().all(|&face| face <= MAX_PIPS)
        };
        match self.numbered() {
            Some(dice) => {
                (1..=usize::from(MAX_DICE)).contains(&dice.len()) && dice.iter().all(is_die)
            }
            None => (1..=MAX_LOTS).contains(&self.count()),
        }
    }

    /// The faces of each die, unless lots are thrown.
    pub fn numbered(&self) -> Option<Vec<&[u8]>> {
        match self {
            Kit::Numbered { dice, faces } => Some(vec![faces.as_slice(); usize::from(*dice)]),
            Kit::Unlike { dice } => Some(dice.iter().map(Vec::as_slice).collect()),
            _ => None,
        }
    }

    pub fn count(&self) -> u8 {
        match *self {
            Kit::Cowries { cowries: count }
            | Kit::Sticks { sticks: count }
            | Kit::Numbered { dice: count, .. } => count,
            Kit::Unlike { ref dice } => dice.len() as u8,
        }
    }

    pub fn words(&self) -> String {
        let (one, many) = match self {
            Kit::Cowries { .. } => ("cowrie", "cowries"),
            Kit::Sticks { .. } => ("two-sided stick", "two-sided sticks"),
            Kit::Numbered { .. } | Kit::Unlike { .. } => ("die", "dice"),
        };
        let counted = format!(
            "{} {}",
            self.count(),
            if self.count() == 1 { one } else { many }
        );
        match self {
            Kit::Numbered { faces, .. } => format!("{counted} marked {}", listed(faces, "and")),
            Kit::Unlike { dice } => {
                let mut each = dice.iter().map(|faces| listed(faces, "and"));
                format!("{counted}: one marked {}", each.join("; one marked "))
            }
            _ => counted,
        }
    }

    /// "3 mouths up".
    pub fn fall_words(&self, fall: &Fall) -> String {
        let face = if matches!(self, Kit::Cowries { .. }) {
            "mouth"
        } else {
            "marked side"
        };
        match fall {
            Fall::Up(0) => format!("no {face}s up"),
            Fall::Up(1) => format!("1 {face} up"),
            Fall::Up(up) => format!("{up} {face}s up"),
            Fall::Lone(value) => format!("only the {face} worth {value} up"),
            Fall::Faces(faces) => listed(faces, "and"),
        }
    }

    pub fn shown(&self, fall: &Fall) -> Vec<Die> {
        let up = match fall {
            Fall::Up(up) => *up,
            Fall::Lone(_) => 1,
            Fall::Faces(faces) => return faces.iter().copied().map(Die::Number).collect(),
        };
        let lot = |index| match self {
            Kit::Cowries { .. } => Die::Cowrie {
                mouth_up: index < up,
            },
            _ => Die::Stick {
                marked_up: index < up,
            },
        };
        (0..self.count()).map(lot).collect()
    }
}

impl Fall {
    pub fn notation(&self) -> String {
        match self {
            Fall::Up(up) => format!("t{up}"),
            Fall::Lone(value) => format!("t1_{value}"),
            Fall::Faces(faces) => format!("t{}", faces.iter().join("_")),
        }
    }
}

/// A throw is known by its index in `falls`.
pub struct Dice {
    pub kit: Kit,
    /// Each with its probability.
    pub falls: Vec<(Fall, f64)>,
    /// Random bits at or above the nth of these mean a fall after the nth.
    thresholds: Vec<u64>,
}

impl Dice {
    /// `lone_values` holds one value for each lot, or none where the lots are all alike.
    pub fn new(kit: Kit, percent_up: u8, lone_values: &[u8]) -> Result<Dice, String> {
        let falls: Vec<(Fall, f64)> = match kit.numbered() {
            Some(dice) => numbered_falls(&dice),
            None => lot_falls(kit.count(), percent_up, lone_values),
        }
        .into_iter()
        .collect();
        if falls.len() > MAX_FALLS {
            return Err(format!("these dice fall in more than {MAX_FALLS} ways"));
        }
        let sums = falls.iter().scan(0.0, |sum, (_, probability)| {
            *sum += probability;
            Some((*sum * u64::MAX as f64) as u64)
        });
        Ok(Dice {
            thresholds: sums.take(falls.len() - 1).collect(),
            falls,
            kit,
        })
    }

    #[inline]
    pub fn fall(&self, throw: u8) -> &Fall {
        &self.falls[usize::from(throw)].0
    }

    #[inline]
    pub fn probability(&self, throw: u8) -> f64 {
        self.falls[usize::from(throw)].1
    }

    #[inline]
    pub fn throw(&self, random: &mut Random) -> u8 {
        let bits = random.bits();
        self.thresholds
            .iter()
            .map(|&threshold| u8::from(bits >= threshold))
            .sum()
    }
}

/// Two or more dice that all agree.
#[inline]
pub fn is_doubles(faces: &[u8]) -> bool {
    faces.len() > 1 && faces.iter().all_equal()
}

fn lot_falls(count: u8, percent_up: u8, lone_values: &[u8]) -> BTreeMap<Fall, f64> {
    let up = f64::from(percent_up) / 100.0;
    let mut probabilities = vec![1.0];
    for _ in 0..count {
        let stays = probabilities.iter().map(|p| p * (1.0 - up)).chain([0.0]);
        let rises = [0.0]
            .into_iter()
            .chain(probabilities.iter().map(|p| p * up));
        probabilities = stays.zip(rises).map(|(stay, rise)| stay + rise).collect();
    }
    let mut falls: BTreeMap<Fall, f64> = (0..).map(Fall::Up).zip(probabilities).collect();
    if !lone_values.is_empty()
        && let Some(any_one) = falls.remove(&Fall::Up(1))
    {
        for &value in lone_values {
            *falls.entry(Fall::Lone(value)).or_default() += any_one / lone_values.len() as f64;
        }
    }
    falls
}

fn numbered_falls(dice: &[&[u8]]) -> BTreeMap<Fall, f64> {
    let each = 1.0 / dice.iter().map(|faces| faces.len() as f64).product::<f64>();
    let mut falls = BTreeMap::new();
    for mut shown in dice
        .iter()
        .map(|faces| faces.iter().copied())
        .multi_cartesian_product()
    {
        shown.sort_unstable();
        *falls.entry(Fall::Faces(shown)).or_default() += each;
    }
    falls
}
