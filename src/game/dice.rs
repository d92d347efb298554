//! Two-sided lots, such as cowries: the throws that they give, and how likely each is.

use serde::Deserialize;

use super::{Die, Random, Value};

pub const MAX_LOTS: u8 = 12;

/// The dice as a ruleset writes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Lots {
    Cowries(u8),
    Sticks(u8),
}

impl Lots {
    pub fn read(value: &Value) -> Result<Lots, String> {
        let lots = value
            .clone()
            .try_into()
            .ok()
            .filter(|lots: &Lots| (1..=MAX_LOTS).contains(&lots.count()));
        lots.ok_or_else(|| format!("dice are written {{ cowries = 7 }} or {{ sticks = 4 }}, with 1 to {MAX_LOTS} of them"))
    }

    pub fn count(self) -> u8 {
        match self {
            Lots::Cowries(count) | Lots::Sticks(count) => count,
        }
    }

    pub fn words(self) -> String {
        match self {
            Lots::Cowries(count) => format!("{count} cowries"),
            Lots::Sticks(count) => format!("{count} two-sided sticks"),
        }
    }

    /// "3 mouths up".
    pub fn fall(self, up: u8) -> String {
        let face = if matches!(self, Lots::Cowries(_)) {
            "mouth"
        } else {
            "marked side"
        };
        match up {
            0 => format!("no {face}s up"),
            1 => format!("1 {face} up"),
            _ => format!("{up} {face}s up"),
        }
    }

    pub fn shown(self, up: u8) -> Vec<Die> {
        let die = |index| match self {
            Lots::Cowries(_) => Die::Cowrie {
                mouth_up: index < up,
            },
            Lots::Sticks(_) => Die::Stick {
                marked_up: index < up,
            },
        };
        (0..self.count()).map(die).collect()
    }
}

/// A throw is known by how many lots fell face up.
#[derive(Clone, Debug)]
pub struct Dice {
    pub lots: Lots,
    probabilities: Vec<f64>,
    /// Random bits at or above the nth of these mean more than n lots up.
    thresholds: Vec<u64>,
}

impl Dice {
    pub fn new(lots: Lots, percent_up: u8) -> Dice {
        let up = f64::from(percent_up) / 100.0;
        let mut probabilities = vec![1.0];
        for _ in 0..lots.count() {
            let stays = probabilities.iter().map(|p| p * (1.0 - up)).chain([0.0]);
            let rises = [0.0]
                .into_iter()
                .chain(probabilities.iter().map(|p| p * up));
            probabilities = stays.zip(rises).map(|(stay, rise)| stay + rise).collect();
        }
        let sums = probabilities.iter().scan(0.0, |sum, p| {
            *sum += p;
            Some((*sum * u64::MAX as f64) as u64)
        });
        Dice {
            lots,
            thresholds: sums.take(usize::from(lots.count())).collect(),
            probabilities,
        }
    }

    pub fn probability(&self, up: u8) -> f64 {
        self.probabilities
            .get(usize::from(up))
            .copied()
            .unwrap_or(0.0)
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
