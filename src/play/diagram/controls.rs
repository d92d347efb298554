//! What each spot on the board does when it is touched.

use itertools::Itertools;

use crate::game::{Board, Gesture, Spot};
use crate::play::Legal;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Role {
    /// A piece that can be picked up, or moved at one touch.
    Movable,
    Selected,
    /// Where the selected piece can go, or something can be placed.
    Target,
    /// Where a throw can take a piece, before any is picked up.
    Landing,
    /// Touching it asks for a move that will be refused, with the reason.
    Refused,
}

/// A button, which adds one parameter to the game's address.
pub struct Control {
    pub role: Role,
    /// `move`, `from` or `to`.
    pub name: &'static str,
    pub value: String,
    pub label: String,
}

/// The ends of a move, as far as the player has chosen them.
#[derive(Clone, Copy, Default)]
pub struct Chosen {
    pub from: Option<Spot>,
    /// Only where several moves end there.
    pub to: Option<Spot>,
}

pub struct Controls<'a> {
    board: &'a Board,
    legal: &'a [Legal],
    pub chosen: Chosen,
    /// A throw leaves a piece few moves, so one touch on either end is enough for most.
    pub one_touch: bool,
}

fn origin(legal: &Legal) -> Option<Spot> {
    match legal.gesture {
        Gesture::Move(from, _) | Gesture::Touch(from) => Some(from),
        Gesture::Button(_) => None,
    }
}

fn destination(legal: &Legal) -> Option<Spot> {
    match legal.gesture {
        Gesture::Move(_, to) => Some(to),
        Gesture::Touch(_) | Gesture::Button(_) => None,
    }
}

impl Chosen {
    fn admits(self, legal: &Legal) -> bool {
        self.from.is_none_or(|from| origin(legal) == Some(from))
            && self.to.is_none_or(|to| destination(legal) == Some(to))
    }
}

impl<'a> Controls<'a> {
    pub fn new(board: &'a Board, legal: &'a [Legal], asked: Chosen, one_touch: bool) -> Self {
        let mut chosen = Some(asked)
            .filter(|asked| legal.iter().any(|legal| asked.admits(legal)))
            .unwrap_or_default();
        if !one_touch && legal.iter().any(|legal| destination(legal).is_some()) {
            let only_piece = legal.iter().filter_map(origin).all_equal_value().ok();
            chosen.from = chosen.from.or(only_piece);
        }
        Controls {
            board,
            legal,
            chosen,
            one_touch,
        }
    }

    /// The actions that agree with what is chosen, and those that need no piece.
    pub fn listed(&self) -> Vec<&'a Legal> {
        let shown = |legal: &&Legal| origin(legal).is_none() || self.chosen.admits(legal);
        self.legal.iter().filter(shown).collect()
    }

    /// Whether the board can tell the listed moves apart no further, so that one must be chosen by its words.
    pub fn needs_words(&self) -> bool {
        let touches =
            |legal: &Legal| Some(&legal.gesture) == self.chosen.from.map(Gesture::Touch).as_ref();
        self.chosen.to.is_some() || self.legal.iter().any(touches)
    }

    pub fn at(&self, spot: Spot, occupied: bool) -> Control {
        let (name, selected) = (spot.name(self.board), self.chosen.from);
        let with = |ends: Chosen| {
            self.legal
                .iter()
                .filter(|legal| ends.admits(legal))
                .collect_vec()
        };
        let leaving = with(Chosen {
            from: Some(spot),
            to: None,
        });
        let arriving = if selected.is_some() || (self.one_touch && leaving.is_empty()) {
            with(Chosen {
                from: selected,
                to: Some(spot),
            })
        } else {
            Vec::new()
        };
        let way_here = match selected {
            Some(from) => Gesture::Move(from, spot).notation(self.board),
            None => name.to_owned(),
        };
        let playing = |role, legal: &Legal| {
            (
                role,
                "move",
                legal.notation.clone(),
                legal.account.text.clone(),
            )
        };
        let arrival = if selected.is_some() {
            Role::Target
        } else {
            Role::Landing
        };
        let (role, name, value, label) = match (&arriving[..], &leaving[..]) {
            ([only], _) => playing(arrival, only),
            ([_, ..], _) => (arrival, "to", way_here, format!("Choose a move to {name}")),
            ([], [only])
                if selected == Some(spot) && self.legal.iter().filter_map(origin).count() == 1 =>
            {
                playing(Role::Movable, only)
            }
            _ if selected == Some(spot) => (
                Role::Selected,
                "from",
                String::new(),
                format!("Put {name} down again"),
            ),
            (_, [only]) if self.one_touch || only.gesture == Gesture::Touch(spot) => playing(
                if occupied {
                    Role::Movable
                } else {
                    Role::Target
                },
                only,
            ),
            (_, [_, ..]) => (
                Role::Movable,
                "from",
                name.to_owned(),
                format!("Pick up {name}"),
            ),
            _ => (Role::Refused, "move", way_here, name.to_owned()),
        };
        Control {
            role,
            name,
            value,
            label,
        }
    }
}
