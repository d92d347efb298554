//! What each spot on the board does when it is touched.

use itertools::Itertools;

use crate::game::{Board, Gesture, Spot};
use crate::play::Legal;

#[derive(Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Role {
    /// A piece that can be picked up, or moved at one touch.
    Movable,
    Selected,
    /// Where the selected piece can go, or something can be placed.
    Target,
    /// Touching it asks for a move that will be refused, with the reason.
    Refused,
}

pub struct Control {
    pub role: Role,
    pub href: String,
    pub label: String,
}

pub struct Controls<'a> {
    board: &'a Board,
    legal: &'a [Legal],
    /// The address of the position.
    here: String,
    pub selected: Option<Spot>,
    /// A throw leaves a piece one move, so picking it up is enough.
    one_touch: bool,
}

fn origin(legal: &Legal) -> Option<Spot> {
    match legal.gesture {
        Gesture::Move(from, _) | Gesture::Touch(from) => Some(from),
        Gesture::Button(_) => None,
    }
}

impl<'a> Controls<'a> {
    pub fn new(
        board: &'a Board,
        legal: &'a [Legal],
        here: String,
        chosen: Option<Spot>,
        one_touch: bool,
    ) -> Self {
        let only_piece = legal.iter().filter_map(origin).all_equal_value().ok();
        let only_piece = only_piece.filter(|_| {
            !one_touch
                && legal
                    .iter()
                    .any(|legal| matches!(legal.gesture, Gesture::Move(..)))
        });
        let selected = chosen
            .filter(|&spot| legal.iter().any(|legal| origin(legal) == Some(spot)))
            .or(only_piece);
        Controls {
            board,
            legal,
            here,
            selected,
            one_touch,
        }
    }

    pub fn play(&self, notation: &str) -> String {
        format!("{}&move={notation}", self.here)
    }

    /// The actions to list: with a piece selected, its own and those that need no piece.
    pub fn listed(&self) -> Vec<&'a Legal> {
        let shown = |legal: &&Legal| {
            self.selected.is_none() || origin(legal).is_none_or(|from| Some(from) == self.selected)
        };
        self.legal.iter().filter(shown).collect()
    }

    /// Where pieces would land at one touch.
    pub fn landings(&self) -> Vec<Spot> {
        let landing = |legal: &Legal| {
            if let Gesture::Move(_, to) = legal.gesture {
                Some(to)
            } else {
                None
            }
        };
        self.legal
            .iter()
            .filter(|_| self.one_touch && self.selected.is_none())
            .filter_map(landing)
            .collect()
    }

    pub fn at(&self, spot: Spot, occupied: bool) -> Control {
        let name = spot.name(self.board);
        let select = |name| format!("{}&from={name}", self.here);
        let with = |wanted: &dyn Fn(&Legal) -> bool| {
            self.legal
                .iter()
                .filter(|legal| wanted(legal))
                .collect_vec()
        };
        let playing =
            |role, legal: &Legal| (role, self.play(&legal.notation), legal.account.text.clone());
        let arriving = with(&|legal| {
            self.selected
                .is_some_and(|from| legal.gesture == Gesture::Move(from, spot))
        });
        let leaving = with(&|legal| origin(legal) == Some(spot));
        let (role, href, label) = match (arriving.as_slice(), leaving.as_slice(), self.selected) {
            ([only], ..) => playing(Role::Target, only),
            ([_, ..], _, Some(from)) => (
                Role::Target,
                select(from.name(self.board)) + "#legal",
                format!("Choose a move to {name}"),
            ),
            (_, _, Some(from)) if from == spot => (
                Role::Selected,
                self.here.clone(),
                format!("Put {name} down again"),
            ),
            (_, [only], _) if self.one_touch || only.gesture == Gesture::Touch(spot) => playing(
                if occupied {
                    Role::Movable
                } else {
                    Role::Target
                },
                only,
            ),
            (_, [_, ..], _) => (Role::Movable, select(name), format!("Pick up {name}")),
            (.., Some(from)) => (
                Role::Refused,
                self.play(&Gesture::Move(from, spot).notation(self.board)),
                name.to_owned(),
            ),
            (.., None) => (Role::Refused, self.play(name), name.to_owned()),
        };
        Control { role, href, label }
    }
}
