//! The news beside the board, turn by turn.

use itertools::Itertools;

use crate::game::Account;
use crate::play::diagram::Look;
use crate::play::news::{self, Total};
use crate::play::{PlaySession, Step};

/// Beyond these, the totals and the move list tell it.
const MOST_STEPS: usize = 80;
/// A link to laps repeats the whole game.
const MOST_LAP_LINKS: usize = 2;

pub struct Story<'a> {
    pub totals: Vec<Total>,
    /// The latest first.
    pub turns: Vec<ToldTurn<'a>>,
    /// How many earlier steps are left to the move list.
    pub untold: usize,
}

/// One side's unbroken run of throws and moves.
pub struct ToldTurn<'a> {
    pub side: String,
    pub look: Look,
    pub steps: &'a [Step],
    /// Where its last move can be followed part by part.
    pub laps: Option<String>,
}

impl<'a> Story<'a> {
    pub fn new(session: &'a PlaySession) -> Story<'a> {
        let PlaySession { link, replay, .. } = session;
        let (names, steps) = (session.ruleset.names(), replay.steps());
        let start = news::start(replay, link.human);
        let first = start.max(steps.len().saturating_sub(MOST_STEPS));
        let (mut turns, mut end) = (Vec::new(), steps.len());
        for run in steps[first..]
            .chunk_by(|one, next| one.side == next.side)
            .rev()
        {
            let has_laps = turns.len() < MOST_LAP_LINKS && replay.stages_of(end - 1).len() > 1;
            let laps = has_laps
                .then(|| format!("{}?{}&at={end}&stage=1", link.path(), link.query(&["at"])));
            turns.push(ToldTurn {
                side: names.side(run[0].side),
                look: Look::of(names, run[0].side),
                steps: run,
                laps,
            });
            end -= run.len();
        }
        Story {
            totals: news::totals(replay, names, link.human),
            turns,
            untold: first - start,
        }
    }

    /// The most telling first: captures, and then the latest.
    pub fn accounts(&self) -> Vec<&'a Account> {
        let steps = self.turns.iter().flat_map(|turn| turn.steps.iter().rev());
        let accounts = steps.map(|step| &step.action.account);
        accounts
            .sorted_by_key(|account| account.captured.is_empty())
            .collect()
    }
}
