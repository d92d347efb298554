//! The computer players, by name.

use std::fmt;
use std::str::FromStr;

const MAX_NODES: u32 = 10_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Any legal action, with equal chance.
    Random,
    /// Looks at no more than this many positions for each choice.
    Search { nodes: u32 },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Strength {
    Weak,
    #[default]
    Medium,
    Strong,
}

impl Strength {
    pub const ALL: [Strength; 3] = [Strength::Weak, Strength::Medium, Strength::Strong];
}

impl From<Strength> for Player {
    fn from(strength: Strength) -> Player {
        let nodes = match strength {
            Strength::Weak => 300,
            Strength::Medium => 10_000,
            Strength::Strong => 500_000,
        };
        Player::Search { nodes }
    }
}

impl FromStr for Player {
    type Err = String;

    fn from_str(name: &str) -> Result<Player, String> {
        let nodes = name
            .strip_prefix("search:")
            .and_then(|nodes| nodes.parse().ok());
        match (name, nodes, name.parse::<Strength>()) {
            ("random", ..) => Ok(Player::Random),
            ("search", ..) => Ok(Strength::default().into()),
            (_, Some(nodes @ 1..=MAX_NODES), _) => Ok(Player::Search { nodes }),
            (.., Ok(strength)) => Ok(strength.into()),
            _ => Err(format!(
                "there is no player `{name}`; choose random, weak, medium, strong, or search:N for 1 to {MAX_NODES} positions a move"
            )),
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Player::Random => out.write_str("random"),
            Player::Search { nodes } => write!(out, "search:{nodes}"),
        }
    }
}
