//! From the values of the rules to a game that can be played, or the reason why not.

use super::engine::Alignment;
use super::lines::{Row, Rows, rows};
use super::options::{LineWorth, Movement, Options};
use super::state::State;
use crate::game::board::PointSet;
use crate::game::{Board, Side};
use crate::rule::{Settings, Unplayable};

const STARTS: [&str; 2] = ["first-start", "second-start"];

pub fn build(settings: &Settings) -> Result<Alignment, Unplayable> {
    let board = settings.board()?;
    if board.places.len() > PointSet::CAPACITY {
        let message = format!(
            "an alignment game may have at most {} points",
            PointSet::CAPACITY
        );
        return Err(Unplayable::new("board", message));
    }
    let options = Options::read(settings, &board)?;
    let start = start(settings, &board, options.pieces)?;
    let judged = match options.line_length {
        0 => Vec::new(),
        length => rows(settings, &board, length as usize)?,
    };
    let own_idle = !settings.is("starting-line", "counts")?;
    let other_idle = settings.is("starting-line", "neither")?;
    let on_start = |side: usize, row: &Row| {
        let own = own_idle && row.is_filled(start.pieces[side]);
        let other = other_idle && row.is_filled(start.pieces[side ^ 1]);
        (own || other).then_some("starting-line")
    };
    let by_side = [0, 1].map(|side| {
        let judge = |&(row, rule): &(Row, Option<&'static str>)| {
            (row, rule.or_else(|| on_start(side, &row)))
        };
        judged.iter().map(judge).collect::<Vec<_>>()
    });
    let counted = |rows: &Vec<(Row, Option<&str>)>| {
        rows.iter()
            .filter(|(_, rule)| rule.is_none())
            .map(|&(row, _)| row)
            .collect()
    };
    let rays = board.rays();
    let steps = board
        .points()
        .zip(&rays)
        .flat_map(|(from, rays)| rays.iter().map(move |ray| (from, ray.next)));
    let game = Alignment {
        steps: steps.collect(),
        rows: by_side
            .each_ref()
            .map(|rows| Rows::new(&board, counted(rows))),
        idle_rows: by_side.map(|rows| {
            rows.into_iter()
                .filter_map(|(row, rule)| Some((row, rule?)))
                .collect()
        }),
        points: board.points().collect(),
        neighbours: rays
            .iter()
            .map(|rays| rays.iter().map(|ray| ray.next).collect())
            .collect(),
        names: settings.names.clone(),
        board,
        options,
        start,
    };
    check(&game)?;
    Ok(game)
}

fn start(settings: &Settings, board: &Board, each: u8) -> Result<State, Unplayable> {
    let (mut pieces, mut hands) = ([PointSet::EMPTY; 2], [0; 2]);
    for (side, rule) in STARTS.into_iter().enumerate() {
        let points = settings.point_set(rule, board)?;
        if let Some(shared) = (points & pieces[0]).next() {
            return Err(Unplayable::new(
                rule,
                format!("both players start on {}", board.name(shared)),
            ));
        }
        let too_many = || {
            Unplayable::new(
                rule,
                format!("it lists {} points for {each} pieces", points.len()),
            )
        };
        hands[side] = each.checked_sub(points.len() as u8).ok_or_else(too_many)?;
        pieces[side] = points;
    }
    Ok(State {
        pieces,
        hands,
        left: [each; 2],
        mover: Side::from(settings.is("first", "second")?),
        owed: 0,
        ending: None,
    })
}

fn check(game: &Alignment) -> Result<(), Unplayable> {
    let (options, start) = (&game.options, &game.start);
    let stuck = options.movement == Movement::None;
    let no_rows = (0..2).find(|&side| options.line_length > 0 && game.rows[side].all.is_empty());
    if let Some(side) = no_rows {
        return Err(match game.idle_rows[side].last() {
            Some(&(_, rule)) => Unplayable::new(rule, "it leaves no line that counts"),
            None => Unplayable::new("line-length", "no line of the board is so long"),
        });
    }
    clashes! {
        "pieces" if u32::from(options.pieces) < options.line_length
            => "a player has too few to make a line";
        "pieces" if !stuck && 2 * u32::from(options.pieces) > game.points.len()
            => "the board has no room for them all";
        "beaten-at" if options.beaten_at >= options.pieces
            => "each player would be beaten from the start";
        "line-effect" if stuck && options.line_length == 0
            => "pieces never move and lines do nothing, so nobody could win";
        "lines-in-placing" if stuck && options.placed_lines != LineWorth::Count
            => "pieces never move, so no line would ever count";
        "starting-line" if options.line_wins && (0..2).any(|side| !game.lined(start, side).is_empty())
            => "a player starts with a winning line; set it aside with this rule or `lines-through`";
        "first" if !game.can_move(start, start.mover) => "the side that begins has no move";
    }
    Ok(())
}
