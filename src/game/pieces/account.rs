//! An action in words, with the rules behind it.

use super::Pieces;
use super::acting::Taken;
use super::options::{AfterCapture, Captives, Origin};
use super::squares::Squares;
use super::state::{Action, Kinds, NOWHERE, Phase, Shift, State, each_kind};
use crate::game::{Account, Game, Point, Side};
use crate::rule::{listed, with_article};

impl Pieces {
    /// "the rook on a1".
    pub(super) fn the(&self, state: &State, point: Point) -> String {
        format!(
            "the {} on {}",
            self.name_at(state, point),
            self.board.name(point)
        )
    }

    /// "Black’s rook on a1".
    pub(super) fn whose(&self, state: &State, point: Point) -> String {
        let side = self.names.whose(state.piece(point).side());
        format!(
            "{side} {} on {}",
            self.name_at(state, point),
            self.board.name(point)
        )
    }

    pub(super) fn kind_words(&self, side: Side, kinds: Kinds) -> String {
        match kinds {
            Kinds::MAX => "any piece".to_owned(),
            0 => "nothing".to_owned(),
            _ => listed(
                each_kind(kinds).map(|kind| with_article(self.kind_name(side, kind))),
                "or",
            ),
        }
    }

    pub(super) fn action_account(&self, state: &State, action: Action) -> Account {
        let (name, side) = (|point| self.board.name(point), state.mover);
        let mut account = match action {
            Action::Throw(fall) => return self.throw_account(side, fall),
            Action::Move(shift) => self.move_account(state, shift),
            Action::Castle { king, partner } => {
                let [king, partner] = [king, partner]
                    .map(|[from, to]| format!("{} goes to {}", self.the(state, from), name(to)));
                Account::new(format!("Castling: {king}, and {partner}."), &["castling"])
            }
            Action::Place(kind, to) => {
                let text = format!(
                    "Places {} on {}.",
                    with_article(self.kind_name(side, kind)),
                    name(to)
                );
                let why = if state.phase == Phase::Placing {
                    "placing"
                } else {
                    "captives"
                };
                Account::new(
                    text,
                    &[why, self.kinds[usize::from(kind)].rules.drop, "pieces"],
                )
            }
            Action::Promote(point, kind) => {
                let text = format!(
                    "Promotes {} to {}.",
                    self.the(state, point),
                    self.kind_words(side, 1 << kind)
                );
                Account::new(text, &[self.kind(state.piece(point)).rules.promotion])
            }
            Action::Remove(point) => {
                let text = format!("Cannot move, and so removes {}.", self.whose(state, point));
                Account::new(text, &["stalemate"]).capturing(vec![point])
            }
            Action::Stop => Account::new("Stops there.", &[self.sequel_rule(state)]),
            Action::Pass if state.phase == Phase::Stuck => {
                Account::new("Cannot move, and passes.", &["stalemate"])
            }
            Action::Pass if self.may_pass(state) => Account::new("Passes.", &["may-pass"]),
            Action::Pass if state.is_in_check(side) => Account::new(
                "This throw cannot answer the check, so the turn passes.",
                &["check-answer", "throws"],
            ),
            Action::Pass => Account::new(
                "No piece can move by this throw, so the turn passes.",
                &["throws"],
            ),
        };
        let mut after = *state;
        let taken = self.act(&mut after, action);
        self.add_enclosed(&mut account, state, &taken);
        if !account.captured.is_empty() {
            self.add_fate(&mut account);
        }
        self.add_aftermath(&mut account, state, action, &after);
        account
    }

    fn throw_account(&self, side: Side, fall: u8) -> Account {
        let text = self.options.throws.iter().map(|throws| {
            let (dice, fall) = (&throws.dice, usize::from(fall));
            let kinds = throws.kinds[fall].iter().fold(0, |all, kinds| all | kinds);
            format!(
                "Throws {}, which moves {}.",
                dice.kit.fall_words(&dice.falls[fall].0),
                self.kind_words(side, kinds)
            )
        });
        Account::new(text.collect::<String>(), &["throws", "dice"])
    }

    fn move_account(&self, state: &State, shift: Shift) -> Account {
        let Shift {
            from, to, taken, ..
        } = shift;
        let (piece, name) = (state.piece(from), |point| self.board.name(point));
        let rules = self.kind(piece);
        let gait = &rules.gaits[usize::from(shift.gait)];
        let by = match gait.origin {
            Origin::Ordinary => "",
            Origin::First => ", as its first move allows",
            Origin::Special => ", by its special move",
        };
        let text = format!(
            "The {} moves from {} to {}{by}.",
            self.name_at(state, from),
            name(from),
            name(to)
        );
        let mut account = Account::new(text, &[gait.rule]);
        if taken != NOWHERE {
            let in_passing = taken != to && gait.screen.is_none();
            let (how, rule) = if in_passing {
                (" en passant", "en-passant")
            } else {
                ("", "capture")
            };
            account.add(
                &format!("It captures {}{how}.", self.whose(state, taken)),
                &[rule],
            );
            account.captured.push(taken);
        } else if state.occupied.contains(to) {
            account.add(
                &format!("It changes places with the {}.", self.name_at(state, to)),
                &[],
            );
        }
        if let Some(kind) = shift.becomes {
            account.add(
                &format!("It becomes {}.", self.kind_words(state.mover, 1 << kind)),
                &[rules.rules.promotion],
            );
        }
        account
            .rules
            .extend((state.phase == Phase::Opening).then_some("opening"));
        account
    }

    fn add_enclosed(&self, account: &mut Account, state: &State, taken: &Taken) {
        let (enclosed, mut told) = (&taken.enclosed, Squares::NONE);
        let rows = if self.options.enclosed_rows {
            "enclosed-rows"
        } else {
            "enclosing"
        };
        for (points, how, rule) in [
            (enclosed.flanked, "between two pieces", Some(rows)),
            (enclosed.against, "against an empty square", Some("hostile")),
            (enclosed.cornered, "in the corner", Some("corner-capture")),
            (enclosed.surrounded, "by surrounding it", None),
            (
                enclosed.parted,
                "by coming between two enemies",
                Some("moving-between"),
            ),
        ] {
            let Some(first) = (points - told).next() else {
                continue;
            };
            let victims = listed((points - told).map(|point| self.whose(state, point)), "and");
            let rule = rule.unwrap_or(self.kind(state.piece(first)).rules.surrounded);
            account.add(&format!("It captures {victims} {how}."), &["capture", rule]);
            told = told | points;
        }
        account.captured.extend(told);
        if taken.itself {
            account.add(
                "It has come between two enemies, and is itself captured.",
                &["moving-between"],
            );
        }
    }

    fn add_fate(&self, account: &mut Account) {
        let fate = match self.options.captives {
            Captives::CaptorsHand => "What is captured goes into the captor's hand.",
            Captives::OwnersHand => "What is captured goes back into its owner's hand.",
            Captives::Turned if self.options.encloses => "What is enclosed changes sides.",
            _ => return,
        };
        account.add(fate, &["captives"]);
    }

    /// Checks, players who are put out, and who goes on.
    fn add_aftermath(&self, account: &mut Account, state: &State, action: Action, moved: &State) {
        let mut next = *state;
        self.apply(&mut next, action);
        let (side, is_over) = (state.mover, matches!(next.phase, Phase::Over(..)));
        for other in (0..self.sides()).filter(|&other| other != side && !state.is_out(other)) {
            if self.is_new_check(state, moved, other) {
                account.add(
                    &format!(
                        "The {} of {} is in check.",
                        self.king_name(other),
                        self.names.side(other)
                    ),
                    &["win"],
                );
            }
        }
        let has_fallen = |&side: &Side| next.is_out(side) && !state.is_out(side);
        // Under custom rules a fall is told after their steps.
        for side in (0..self.sides())
            .filter(has_fallen)
            .filter(|_| !is_over && !state.waits)
        {
            account.join(self.fall_account(&next, side));
        }
        let again =
            self.options.after_capture == AfterCapture::MovesAgain && !account.captured.is_empty();
        if state.phase == Phase::Placing && next.phase != Phase::Placing && !is_over {
            account.add(
                &format!(
                    "Placing is over, and {} moves first.",
                    self.names.side(next.mover)
                ),
                &["first-to-move"],
            );
        } else if again && next.mover == side && !is_over && matches!(action, Action::Move(_)) {
            account.add("The capture earns another move.", &["after-capture"]);
        }
    }
}
