//! A game of pieces as a scene, and its actions as gestures.

use super::Pieces;
use super::landing::promotion;
use super::options::Win;
use super::state::{Action, Kind, Shift, State};
use crate::game::{
    Account, Board, Explain, Fact, Figure, Game, Gesture, Mark, Point, Scene, Side, Spot, Stack,
    Tray,
};
use crate::rule::PieceKind;

impl Pieces {
    pub(super) fn named(&self, kind: Kind) -> &PieceKind {
        &self.names.kinds()[usize::from(kind)]
    }

    /// What a side calls its pieces, in a game that has only one kind.
    pub(super) fn kind_name(&self, side: Side, kind: Kind) -> &str {
        match self.named(kind).name.as_str() {
            "piece" => self.names.piece(side),
            name => name,
        }
    }

    pub(super) fn name_at(&self, state: &State, point: Point) -> &str {
        let piece = state.piece(point);
        self.kind_name(piece.side(), piece.kind())
    }

    pub(super) fn king_name(&self, side: Side) -> &str {
        let mut kinds = self.names.kinds().iter().zip(&self.kinds);
        let king = kinds.find(|(kind, rules)| kind.royal && rules.army[usize::from(side)] > 0);
        king.map_or("king", |(kind, _)| &kind.name)
    }

    /// Whether the player chose what the piece becomes, so that the notation must say.
    fn is_chosen(&self, state: &State, shift: Shift) -> bool {
        let piece = state.piece(shift.from);
        promotion(self.kind(piece), piece, shift.from, shift.to)
            .is_some_and(|promotion| promotion.written.optional || promotion.to.count_ones() > 1)
    }
}

impl Explain for Pieces {
    fn board(&self) -> &Board {
        &self.board
    }

    fn scene(&self, state: &State) -> Scene {
        let mut scene = Scene::default();
        let is_dark = |&point: &Point| {
            self.options.chequered
                && self
                    .grid
                    .cells(point)
                    .iter()
                    .all(|(x, y)| x >= &0 && (x + y) % 2 == 0)
        };
        scene
            .marks
            .extend(self.all.filter(is_dark).map(|point| (point, Mark::Dark)));
        scene
            .marks
            .extend(self.marks.iter().map(|&point| (point, Mark::Cross)));
        for point in state.occupied {
            let piece = state.piece(point);
            let rules = self.kind(piece);
            scene.stacks.push(Stack::new(point, piece.side(), 1));
            let is_one_way = rules
                .gaits
                .iter()
                .any(|gait| gait.written.ways.0 & 0x11 == 1);
            let is_unusual = self.seats.len() > 2
                || self.grid.is_round()
                || piece.facing() != self.seats[usize::from(piece.side())];
            scene.figures.push(Figure {
                point,
                kind: piece.kind(),
                heading: self
                    .grid
                    .neighbour(point, piece.facing(), (0, 1))
                    .filter(|_| is_one_way && is_unusual),
            });
        }
        for side in 0..self.sides() {
            let (held, index) = (state.in_hand[usize::from(side)], usize::from(side));
            let mut tray = |spot, label, pieces, count: u16| {
                scene
                    .trays
                    .push(Tray::new(spot, label, pieces, count.into()));
            };
            if held > 0 {
                tray(Spot::Hand(side), "in hand", Some(side), held.into());
            }
            if self.options.win == Win::MostCaptured {
                tray(Spot::Store(side), "scored", None, state.score[index]);
            } else if self.options.lands || self.options.encloses || state.captured[index] > 0 {
                tray(
                    Spot::Store(side),
                    "captured",
                    (self.sides() == 2).then_some(side ^ 1),
                    state.captured[index],
                );
            }
        }
        if let (Some(throws), Some(fall)) = (&self.options.throws, state.throw) {
            scene.dice = throws.dice.kit.shown(throws.dice.fall(fall));
        }
        scene
    }

    fn gesture(&self, _state: &State, action: Action) -> Gesture {
        match action {
            Action::Move(Shift { from, to, .. })
            | Action::Castle {
                king: [from, to], ..
            } => Gesture::Move(Spot::Point(from), Spot::Point(to)),
            Action::Place(_, point) | Action::Promote(point, _) | Action::Remove(point) => {
                Gesture::Touch(Spot::Point(point))
            }
            Action::Throw(_) => Gesture::Button("Throw".to_owned()),
            Action::Pass => Gesture::Button("Pass".to_owned()),
            Action::Stop => Gesture::Button("Stop".to_owned()),
        }
    }

    fn notation(&self, state: &State, action: Action) -> String {
        let plain = self.gesture(state, action).notation(&self.board);
        let detail = match (action, &self.options.throws) {
            (Action::Throw(fall), Some(throws)) => {
                return throws.dice.fall(fall).notation();
            }
            (Action::Move(shift), _) if self.is_chosen(state, shift) => shift.becomes,
            (Action::Place(kind, _), _) if self.kinds.len() > 1 => Some(kind),
            (Action::Promote(_, kind), _) => Some(kind),
            (Action::Castle { .. }, _) => return plain + "_castling",
            _ => None,
        };
        detail.into_iter().fold(plain, |plain, kind| {
            format!("{plain}_{}", self.named(kind).id)
        })
    }

    fn account(&self, state: &State, action: Action) -> Account {
        self.action_account(state, action)
    }

    fn refusal(&self, state: &State, from: Spot, to: Option<Spot>) -> Account {
        self.refusal_account(state, from, to)
    }

    fn notice(&self, state: &State) -> Option<Account> {
        self.notices(state)
    }

    fn ending(&self, state: &State) -> Account {
        self.ending_account(state)
    }

    fn facts(&self) -> Vec<Fact> {
        let count = self.setup.strength(0) as usize;
        vec![
            Fact::points(&self.board),
            Fact::new("pieces", "Pieces of {side0}", count),
        ]
    }
}
