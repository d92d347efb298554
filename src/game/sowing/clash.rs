//! Rules that can each be played, but not together.

use super::engine::Sowing;
use super::options::{Across, Opening, Remainder, Reply, Rounds};
use crate::game::Game;
use crate::rule::{Settings, Unplayable};

pub fn without_clashes(game: Sowing, settings: &Settings) -> Result<Sowing, Unplayable> {
    let own_rows = settings.is("circuit", "own-rows")?;
    let mut clashes = row_clashes(&game, settings, own_rows)
        .into_iter()
        .chain(opening_clashes(&game))
        .chain(ending_clashes(&game));
    match clashes.find(|(_, clashes, _)| *clashes) {
        Some((rule, _, message)) => Err(Unplayable::new(rule, message)),
        None => Ok(game),
    }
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

/// A rule, whether it is at odds with the others, and why.
type Clash = (&'static str, bool, &'static str);

fn row_clashes(game: &Sowing, settings: &Settings, own_rows: bool) -> [Clash; 8] {
    let (layout, four_rows) = (&game.layout, game.layout.four_rows);
    let two_only = "it needs a board of two rows";
    [
        (
            "circuit",
            layout.is_plain && four_rows != own_rows,
            "two rows are sown with \"whole-board\", and four rows with \"own-rows\"",
        ),
        (
            "sow-store",
            layout.is_plain && four_rows && settings.flag("sow-store"),
            two_only,
        ),
        (
            "opposite-claim",
            four_rows && !game.capture.claims.is_empty(),
            two_only,
        ),
        (
            "opposite-capture",
            four_rows && game.capture.across == Across::EmptyFarHole,
            two_only,
        ),
        (
            "rounds",
            four_rows && game.end.rounds != Rounds::One,
            two_only,
        ),
        (
            "rounds",
            game.end.rounds != Rounds::One
                && (layout.players > 2
                    || game.start.reserve > 0
                    || layout.all.len() != 2 * usize::from(layout.per_side)
                    || layout.home(0).len() != layout.home(1).len()),
            "it needs two players who have half the holes each, and no reserve",
        ),
        (
            "win",
            layout.players > 2 && !game.end.most_wins,
            "more than two players must play for the most counters",
        ),
        (
            "opening-moves",
            layout.players > 2 && !game.start.listed.is_empty(),
            "it needs two players",
        ),
    ]
}

fn opening_clashes(game: &Sowing) -> [Clash; 7] {
    let (rules, start) = (&game.start, game.start());
    let (listed, named) = (
        !rules.listed.is_empty(),
        rules.holes[usize::from(rules.first)],
    );
    let own = start.holes(0);
    [
        (
            "counters",
            start.choices.is_empty() && rules.reserve == 0,
            "no hole has a count from which the first move may start",
        ),
        (
            "opening-holes",
            !(rules.holes[0] - own).is_empty(),
            "name holes on South's side of the board",
        ),
        (
            "opening-holes",
            !named.is_empty() && (named & start.choices).is_empty() && rules.reserve == 0,
            "the first move cannot start from any of these holes",
        ),
        (
            "opening-moves",
            listed
                && (rules.opening != Opening::None
                    || !named.is_empty()
                    || game.end.rounds != Rounds::One),
            "listed openings do not go with `opening`, `opening-holes` or `rounds`",
        ),
        (
            "opening-moves",
            rules
                .listed
                .iter()
                .any(|listed| !start.occupied(own).has(listed.from)),
            "each must lift an occupied hole on South's side of the board",
        ),
        (
            "opening-moves",
            (1..rules.listed.len())
                .any(|index| rules.listed[..index].contains(&rules.listed[index])),
            "one opening is listed twice",
        ),
        (
            "opening-reply",
            rules.reply == Reply::Copy && !listed,
            "only the openings of `opening-moves` can be copied",
        ),
    ]
}

fn ending_clashes(game: &Sowing) -> [Clash; 4] {
    let (rules, counters) = (&game.end, &game.start.counters);
    let rounds = rules.rounds != Rounds::One;
    [
        (
            "few-left",
            rules.few_left >= game.total,
            "the game would be over before it began",
        ),
        (
            "rounds",
            rounds && !rules.most_wins,
            "each round must be won by the most counters",
        ),
        (
            "rounds",
            rounds && counters.iter().any(|&count| count != counters[0]),
            "holes can be refilled only if all start with the same count",
        ),
        (
            "remainder",
            rounds && rules.remainder == Remainder::Uncounted,
            "another round needs all the counters",
        ),
    ]
}
