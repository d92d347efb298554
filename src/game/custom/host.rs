//! The engines that custom rules can be wrapped around, behind one interface.

use super::scratch::{Pool, Scratch};
use super::throws::Steered;
use super::world::{Seat, World};
use super::{Offers, Place};
use crate::game::{AnyGame, Board, Fact, Game, Point, Side, Spot, Turn};
use crate::game::{alignment, hunt, leaping, pieces, race, sowing};

macro_rules! hosts {
    ($($name:ident: $engine:ty,)*) => {
        /// The state of the engine inside.
        #[allow(clippy::large_enum_variant, reason = "a state must be `Copy`")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Position { $($name(<$engine as Game>::State),)* }

        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum OwnAction { $($name(<$engine as Game>::Action),)* }

        $(impl Hosted for $engine {
            const POSITION: fn(Self::State) -> Position = Position::$name;
            const ACTION: fn(Self::Action) -> OwnAction = OwnAction::$name;

            fn room() -> Scratch<Self::Action> {
                thread_local!(static POOL: Pool<<$engine as Game>::Action> = const { Pool::new(Vec::new()) });
                Scratch::new(&POOL)
            }

            fn state(position: &Position) -> &Self::State {
                let Position::$name(state) = position else { unreachable!("{MIXED}") };
                state
            }

            fn state_mut(position: &mut Position) -> &mut Self::State {
                let Position::$name(state) = position else { unreachable!("{MIXED}") };
                state
            }

            fn action(action: OwnAction) -> Self::Action {
                let OwnAction::$name(action) = action else { unreachable!("{MIXED}") };
                action
            }
        })*

        pub fn host(game: AnyGame) -> Option<Box<dyn Host>> {
            match game {
                $(AnyGame::$name(engine) => Some(Box::<$engine>::new((*engine).into())),)*
                _ => None,
            }
        }
    };
}

const MIXED: &str = "a game is given only its own states and actions";

hosts! {
    Hunt: hunt::Hunt,
    Leaping: leaping::Leaping,
    Pieces: pieces::Pieces,
    Race: Steered<race::Race>,
    Tables: Steered<crate::game::tables::Tables>,
    Sowing: sowing::Sowing,
    Alignment: alignment::Alignment,
}

pub trait Hosted: Offers<Action: 'static> {
    const POSITION: fn(Self::State) -> Position;
    const ACTION: fn(Self::Action) -> OwnAction;

    /// To list actions in.
    fn room() -> Scratch<Self::Action>;
    fn state(position: &Position) -> &Self::State;
    fn state_mut(position: &mut Position) -> &mut Self::State;
    fn action(action: OwnAction) -> Self::Action;
}

/// An engine, in all that needs no position or is too frequent to copy one for. For the rest, see [`World`].
pub trait Host: Send + Sync {
    fn own_board(&self) -> &Board;
    fn own_facts(&self) -> Vec<Fact>;
    /// Each side's team.
    fn teams(&self) -> Vec<Side>;
    fn limit(&self) -> u32;
    fn place_of(&self, spot: Spot) -> Option<Place>;
    fn seen_by(&self, side: Side, point: Point) -> Option<Point>;
    fn track_of(&self, side: Side) -> Vec<Place>;
    fn number_of(&self, word: &str) -> Result<i32, String>;
    /// The index of one of the family's own parts.
    fn index_of(&self, part: &str) -> Option<usize>;
    fn first_position(&self) -> Position;
    fn turn_in(&self, position: &Position) -> Turn;
    fn estimate(&self, position: &Position, side: Side) -> f32;
    /// Captures and relay laps.
    fn totals(&self, position: &Position) -> [u32; 2];
    fn draws_deadlock(&self) -> bool;
    fn lock(&self, position: &mut Position, by_named_rules: bool);
    fn enter(&self, position: &mut Position, work: &mut dyn FnMut(&mut dyn World));
}

impl<G: Hosted> Host for G {
    fn own_board(&self) -> &Board {
        self.board()
    }

    fn own_facts(&self) -> Vec<Fact> {
        self.facts()
    }

    fn teams(&self) -> Vec<Side> {
        (0..self.sides()).map(|side| self.team(side)).collect()
    }

    fn limit(&self) -> u32 {
        self.action_limit()
    }

    fn place_of(&self, spot: Spot) -> Option<Place> {
        self.place(spot)
    }

    fn seen_by(&self, side: Side, point: Point) -> Option<Point> {
        self.seen(side, point)
    }

    fn track_of(&self, side: Side) -> Vec<Place> {
        self.track(side)
    }

    fn number_of(&self, word: &str) -> Result<i32, String> {
        self.word(word)
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        let mut parts = <G::Part as strum::VariantArray>::VARIANTS.iter();
        parts.position(|&part| Into::<&str>::into(part) == name)
    }

    fn first_position(&self) -> Position {
        G::POSITION(self.start())
    }

    fn turn_in(&self, position: &Position) -> Turn {
        self.turn(G::state(position))
    }

    fn estimate(&self, position: &Position, side: Side) -> f32 {
        self.evaluate(G::state(position), side)
    }

    fn totals(&self, position: &Position) -> [u32; 2] {
        let state = G::state(position);
        [self.captures(state), self.relay_laps(state)]
    }

    fn draws_deadlock(&self) -> bool {
        self.has_deadlock_rule()
    }

    fn lock(&self, position: &mut Position, by_named_rules: bool) {
        self.deadlock(G::state_mut(position), by_named_rules);
    }

    fn enter(&self, position: &mut Position, work: &mut dyn FnMut(&mut dyn World)) {
        work(&mut Seat(self, G::state_mut(position)));
    }
}
