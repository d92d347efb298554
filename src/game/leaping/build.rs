//! From the values of the rules to a leaping game, or the reason why it cannot be played.

use super::engine::{Duty, Kings, Leaping, Options};
use super::flights::Flights;
use super::{FAR, NEAR, forms, setup};
use crate::game::board::PointSet;
use crate::game::hopping::{self, Heading, Ways, index};
use crate::game::seat;
use crate::rule::{Settings, Unplayable};

pub fn build(settings: &Settings) -> Result<Leaping, Unplayable> {
    let board = hopping::board(settings)?;
    let (options, rows) = (options(settings)?, setup::rows(&board));
    let far_rows = [rows.last(), rows.first()].map(|row| {
        row.copied()
            .filter(|_| options.kings != Kings::None)
            .unwrap_or_default()
    });
    let (step, hop): (Heading, Heading) = (
        settings.choice("step")?,
        settings.choice("capture-direction")?,
    );
    let ways = [NEAR, FAR].map(|side| {
        Ways::new(
            &board,
            &|from, to| step.allows(&board, from, to, side == NEAR),
            &|from, over, _| hop.allows(&board, from, over, side == NEAR),
        )
    });
    let mut game = Leaping {
        start: setup::start(settings, &board)?,
        points: board.points().collect(),
        king_ways: Ways::new(&board, &|_, _| true, &|_, _, _| true),
        flights: Flights::new(&board),
        progress: [progress(rows.iter()), progress(rows.iter().rev())],
        names: settings.names.clone(),
        board,
        options,
        ways,
        far_rows,
    };
    if [NEAR, FAR]
        .iter()
        .any(|&side| !(game.start.of(side) & far_rows[seat(side)]).is_empty())
    {
        return Err(Unplayable::new(
            "kings",
            "a piece starts on the row where it would be promoted",
        ));
    }
    game.start.able = game.bound_hoppers(&game.start);
    if !game.can_act(&game.start) {
        return Err(Unplayable::new("start", "the side that begins has no move"));
    }
    Ok(game)
}

fn options(settings: &Settings) -> Result<Options, Unplayable> {
    let pieces: u8 = settings.number("pieces")?;
    let target = forms::losing_count(settings.value("capture-win"))
        .filter(|&left| left < pieces)
        .map(|left| pieces - left);
    let chained = settings.flag("chained-captures");
    let most_captures = chained && settings.flag("most-captures");
    Ok(Options {
        target: target.ok_or_else(|| {
            Unplayable::new(
                "capture-win",
                format!("a side starts with only {pieces} pieces"),
            )
        })?,
        over_own: settings.is("capture", "over-own")?,
        duty: match (settings.flag("forced-capture"), settings.flag("huffing")) {
            (false, _) => Duty::Free,
            (true, false) => Duty::Forced,
            (true, true) => Duty::Huffing,
        },
        stop_chain: settings.flag("stop-chain") && !most_captures,
        turn_back: settings.flag("turn-back"),
        kings: settings.choice("kings")?,
        chain_promotion: settings.flag("chain-promotion"),
        lands_next: settings.is("king-landing", "next")?,
        lands_onward: chained && settings.is("king-landing", "onward")?,
        free_replacement: settings.is("replacement-turn", "free")?,
        replace_on_start: settings.is("replacement-place", "start")?,
        blocked: settings.choice("blocked")?,
        action_limit: settings.number("action-limit")?,
        pieces,
        chained,
        most_captures,
    })
}

fn progress<'a>(rows: impl ExactSizeIterator<Item = &'a PointSet>) -> [f32; PointSet::CAPACITY] {
    let (mut progress, count) = ([0.0; PointSet::CAPACITY], rows.len());
    for (number, row) in rows.enumerate() {
        row.for_each(|point| progress[index(point)] = number as f32 / count as f32);
    }
    progress
}
