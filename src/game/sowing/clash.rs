//! Rules that can each be played, but not together.

use super::engine::Sowing;
use super::options::{Across, Opening, Remainder, Reply, Rounds};
use crate::game::Game;
use crate::rule::{Settings, Unplayable};

pub fn without_clashes(game: Sowing, settings: &Settings) -> Result<Sowing, Unplayable> {
    let (layout, opening, end) = (&game.layout, &game.start, &game.end);
    let (four_rows, rounds) = (layout.four_rows, end.rounds != Rounds::One);
    let (own_rows, start) = (settings.is("circuit", "own-rows")?, game.start());
    let (own, named) = (start.holes(0), opening.holes[usize::from(opening.first)]);
    let (listed, counters) = (&opening.listed, &opening.counters);
    let is_halved = layout.all.len() == 2 * usize::from(layout.per_side)
        && layout.home(0).len() == layout.home(1).len();
    let two_only = "it needs a board of two rows";
    clashes! {
        "circuit" if layout.is_plain && four_rows != own_rows
            => "two rows are sown with \"whole-board\", and four rows with \"own-rows\"";
        "sow-store" if layout.is_plain && four_rows && settings.flag("sow-store") => two_only;
        "opposite-claim" if four_rows && !game.capture.claims.is_empty() => two_only;
        "opposite-capture" if four_rows && game.capture.across == Across::EmptyFarHole => two_only;
        "rounds" if four_rows && rounds => two_only;
        "rounds" if rounds && (layout.players > 2 || opening.reserve > 0 || !is_halved)
            => "it needs two players who have half the holes each, and no reserve";
        "win" if layout.players > 2 && !end.most_wins
            => "more than two players must play for the most counters";
        "opening-moves" if layout.players > 2 && !listed.is_empty() => "it needs two players";
        "counters" if start.choices.is_empty() && opening.reserve == 0
            => "no hole has a count from which the first move may start";
        "opening-holes" if !(opening.holes[0] - own).is_empty()
            => "name holes on South's side of the board";
        "opening-holes"
            if !named.is_empty() && (named & start.choices).is_empty() && opening.reserve == 0
            => "the first move cannot start from any of these holes";
        "opening-moves"
            if !listed.is_empty() && (opening.opening != Opening::None || !named.is_empty() || rounds)
            => "listed openings do not go with `opening`, `opening-holes` or `rounds`";
        "opening-moves" if listed.iter().any(|listed| !start.occupied(own).has(listed.from))
            => "each must lift an occupied hole on South's side of the board";
        "opening-moves" if (1..listed.len()).any(|index| listed[..index].contains(&listed[index]))
            => "one opening is listed twice";
        "opening-reply" if opening.reply == Reply::Copy && listed.is_empty()
            => "only the openings of `opening-moves` can be copied";
        "few-left" if end.few_left >= game.total => "the game would be over before it began";
        "rounds" if rounds && !end.most_wins => "each round must be won by the most counters";
        "rounds" if rounds && counters.iter().any(|&count| count != counters[0])
            => "holes can be refilled only if all start with the same count";
        "remainder" if rounds && end.remainder == Remainder::Uncounted
            => "another round needs all the counters";
    }
    Ok(game)
}

impl Sowing {
    /// A listed opening that names too few holes wraps round, and one that names too many leaves some out.
    pub fn flaw(&self) -> Option<Unplayable> {
        (1..).zip(&self.start.listed).find_map(|(number, listed)| {
            let counters = usize::from(*self.start.counters.get(usize::from(listed.from))?);
            let holes = listed.into.len();
            (holes != counters).then(|| {
                let message = format!("opening {number} must name one hole for each counter that it lifts: {counters}, not {holes}");
                Unplayable::new("opening-moves", message)
            })
        })
    }
}
