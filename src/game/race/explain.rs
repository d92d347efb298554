//! A race in words and as a scene.

use itertools::Itertools;

use super::engine::{Action, HAND, HOME, Obstacle, Progress, Race, State};
use crate::game::{
    Account, Board, Explain, Fact, Game, Gesture, Mark, Route, Scene, Side, Spot, Stack, Tray,
};

impl Race {
    fn spot(&self, side: Side, progress: Progress) -> Spot {
        let off_board = if progress == HAND {
            Spot::Hand(side)
        } else {
            Spot::Store(side)
        };
        self.point(side, progress).map_or(off_board, Spot::Point)
    }

    fn obstacle(&self, state: &State, from: Progress, obstacle: Obstacle) -> Account {
        let (value, piece) = (self.throw(state).value, self.names.piece(state.mover));
        let name = |point| self.board.name(point);
        match obstacle {
            Obstacle::Zero => Account::new("A throw of nothing moves nothing.", &["zero-throw"]),
            Obstacle::NoEntry => Account::new(
                format!("A throw of {value} does not enter a {piece}."),
                &["entry-throws"],
            ),
            Obstacle::Overshoot => {
                let needed = self.goal(state.mover) - usize::from(from);
                let place = self.spot(state.mover, from).name(&self.board);
                Account::new(
                    format!("The {piece} on {place} needs exactly {needed} to get home."),
                    &["exact-finish", "finish"],
                )
            }
            Obstacle::Barred(point) => Account::new(
                format!("An opponent on {} bars the way.", name(point)),
                &["overtaking"],
            ),
            Obstacle::OwnPiece(point) => Account::new(
                format!("The player already has a {piece} on {}.", name(point)),
                &["share-squares"],
            ),
            Obstacle::SafeSquare(point) => Account::new(
                format!("An opponent holds the safe square {}.", name(point)),
                &["safe-marks", "held-safe-square"],
            ),
            Obstacle::Pair(point) => Account::new(
                format!("The pieces on {} protect each other.", name(point)),
                &["stack-capture"],
            ),
        }
    }

    fn throw_account(&self, state: &State, up: u8) -> Account {
        let (side, value) = (
            self.names.side(state.mover),
            self.throws[usize::from(up)].value,
        );
        let mut account = Account::new(
            format!("{side} throws {value}: {}.", self.dice.lots.fall(up)),
            &["throw-values", "dice"],
        );
        if state.fall.is_none() {
            account.rules.push("first");
        }
        account
    }

    fn move_account(&self, state: &State, after: &State, from: Progress, to: Progress) -> Account {
        let (side, piece, value) = (
            self.names.side(state.mover),
            self.names.piece(state.mover),
            self.throw(state).value,
        );
        let [start, end] =
            [from, to].map(|progress| self.spot(state.mover, progress).name(&self.board));
        let mut account = match (from, to) {
            (_, HOME) => Account::new(
                format!("{side} brings a {piece} home from {start} with the {value}."),
                &["finish", "exact-finish"],
            ),
            (HAND, _) => Account::new(
                format!("{side} enters a {piece} on {end} with the {value}."),
                &["entry-throws", "entry-square"],
            ),
            _ => Account::new(
                format!("{side} moves {value}, from {start} to {end}."),
                &["routes", "use-of-throws"],
            ),
        };
        let Some(point) = self.point(state.mover, to) else {
            return account;
        };
        let taken = self.captures(after) - self.captures(state);
        if taken > 0 {
            let sentence = format!("It captures {}.", self.names.count(state.mover, taken));
            account.add(
                &sentence,
                if taken > 1 {
                    &["capture", "captured-piece", "stack-capture"]
                } else {
                    &["capture", "captured-piece"]
                },
            );
            account.captured.push(point);
        } else if self.opponents_on(state, point) > 0 {
            let rule = if self.safe[usize::from(point)] {
                "held-safe-square"
            } else {
                "capture"
            };
            account.add("It shares the square with an opponent.", &[rule]);
        } else if self.safe[usize::from(point)] && from != HAND {
            account.add("The square is safe.", &["safe-marks"]);
        }
        if self.count_on(state, state.mover, point) > 0 {
            account.add("It joins its own side there.", &["share-squares"]);
        }
        account
    }

    fn pass_account(&self, state: &State) -> Account {
        let side = self.names.side(state.mover);
        let waiting = self
            .pieces(state, state.mover)
            .iter()
            .filter(|&&piece| piece != HOME);
        let obstacles: Option<Vec<Account>> = waiting
            .map(|&from| Some(self.obstacle(state, from, self.destination(state, from).err()?)))
            .collect();
        let Some(obstacles) = obstacles else {
            return Account::new(format!("{side} declines to move."), &["must-move"]);
        };
        let mut account = Account::new(format!("{side} cannot move."), &[]);
        for obstacle in obstacles.iter().unique_by(|obstacle| &obstacle.text) {
            account.add(&obstacle.text, &obstacle.rules);
        }
        account
    }
}

impl Explain for Race {
    fn board(&self) -> &Board {
        &self.board
    }

    fn scene(&self, state: &State) -> Scene {
        let mut scene = Scene {
            marks: self
                .marks
                .iter()
                .map(|&point| (point, Mark::Cross))
                .collect(),
            dice: state
                .fall
                .map(|up| self.dice.lots.shown(up))
                .unwrap_or_default(),
            ..Scene::default()
        };
        for (side, route) in (0..).zip(&self.routes) {
            let pieces = self.pieces(state, side);
            scene.routes.push(Route {
                side,
                points: route.clone(),
            });
            for point in pieces
                .iter()
                .filter_map(|&piece| self.point(side, piece))
                .unique()
            {
                scene.stacks.push(Stack {
                    point,
                    side: Some(side),
                    count: self.count_on(state, side, point) as u32,
                    promoted: false,
                });
            }
            for (progress, label) in [(HAND, "to enter"), (HOME, "home")] {
                let count = pieces.iter().filter(|&&piece| piece == progress).count() as u32;
                scene.trays.push(Tray {
                    spot: self.spot(side, progress),
                    label,
                    pieces: Some(side),
                    count,
                });
            }
        }
        scene
    }

    fn gesture(&self, state: &State, action: Action) -> Gesture {
        match action {
            Action::Throw(up) => Gesture::Button(self.dice.lots.fall(up)),
            Action::Move { from, to } => {
                Gesture::Move(self.spot(state.mover, from), self.spot(state.mover, to))
            }
            Action::Pass => Gesture::Button("Pass".to_owned()),
        }
    }

    fn notation(&self, state: &State, action: Action) -> String {
        let gesture = self.gesture(state, action);
        match action {
            Action::Throw(up) => format!("t{up}"),
            Action::Move { from, .. } => {
                // A route that runs twice over one stretch can give two moves between the same squares.
                let twin = self.pieces(state, state.mover).iter().any(|&ahead| {
                    let same =
                        |to| self.gesture(state, Action::Move { from: ahead, to }) == gesture;
                    ahead > from && ahead != HOME && self.destination(state, ahead).is_ok_and(same)
                });
                gesture.notation(&self.board)
                    + &if twin {
                        format!("_{from}")
                    } else {
                        String::new()
                    }
            }
            Action::Pass => gesture.notation(&self.board),
        }
    }

    fn account(&self, state: &State, action: Action) -> Account {
        let mut after = *state;
        self.apply(&mut after, action);
        let mut account = match action {
            Action::Throw(up) => return self.throw_account(state, up),
            Action::Move { from, to } => self.move_account(state, &after, from, to),
            Action::Pass => self.pass_account(state),
        };
        let throw = self.throw(state);
        if throw.again && !after.won {
            let rules: &[&str] = match action {
                _ if throw.value == 0 => &["zero-throw"],
                Action::Pass => &["extra-throws", "extra-throw-unused"],
                _ => &["extra-throws"],
            };
            let earns = if after.mover == state.mover {
                "earns another throw"
            } else {
                "was not used, and earns no other throw"
            };
            account.add(&format!("The {} {earns}.", throw.value), rules);
        }
        account
    }

    fn refusal(&self, state: &State, from: Spot, _to: Option<Spot>) -> Account {
        let (side, piece) = (self.names.side(state.mover), self.names.piece(state.mover));
        if !state.thrown {
            return Account::new(format!("{side} must throw first."), &["dice"]);
        }
        let mut there = self
            .pieces(state, state.mover)
            .iter()
            .filter(|&&at| at != HOME && self.spot(state.mover, at) == from);
        let Some(&progress) = there.next() else {
            return Account::new(
                format!("{side} is to move, and has no {piece} there that is still in the race."),
                &["use-of-throws"],
            );
        };
        match self.destination(state, progress) {
            Err(obstacle) => self.obstacle(state, progress, obstacle),
            Ok(to) => {
                let end = if to == HOME {
                    "home".to_owned()
                } else {
                    format!("to {}", self.spot(state.mover, to).name(&self.board))
                };
                let text = format!(
                    "A throw of {} takes that {piece} {end}, and nowhere else.",
                    self.throw(state).value
                );
                Account::new(
                    text,
                    if progress == HAND {
                        &["entry-square"]
                    } else {
                        &["routes", "use-of-throws", "loop-direction"]
                    },
                )
            }
        }
    }

    fn ending(&self, state: &State) -> Account {
        let brought = self.names.count(state.mover, self.options.to_win.into());
        Account::new(
            format!(
                "{} has brought {brought} home.",
                self.names.side(state.mover)
            ),
            &["win"],
        )
    }

    fn facts(&self) -> Vec<Fact> {
        let squares = self.board.places.len();
        vec![
            Fact {
                name: "squares",
                title: "Squares on the board",
                count: squares,
            },
            Fact {
                name: "marked-squares",
                title: "Marked squares",
                count: self.marks.len(),
            },
            Fact {
                name: "unmarked-squares",
                title: "Squares without a mark",
                count: squares - self.marks.len(),
            },
            Fact {
                name: "route-squares",
                title: "Squares on the first route",
                count: self.routes.first().map_or(0, Vec::len),
            },
        ]
    }
}
