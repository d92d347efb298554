//! Replay addresses. The input is a bundled ruleset's id, then `?` and the address's query.

use std::sync::LazyLock;

use itertools::Itertools;

use super::rulesets::{play_on, texts_in};
use crate::play::Replay;
use crate::play::address::Link;
use crate::rule::write_value;
use crate::ruleset::{Ruleset, Variant};

static RULESETS: LazyLock<Vec<Ruleset>> = LazyLock::new(|| {
    let texts = texts_in("evidence/rulesets").into_iter();
    (texts.map(|text| Ruleset::parse(&text).expect("a ruleset"))).collect()
});

pub fn check(address: &str) {
    let (id, query) = address.split_once('?').unwrap_or(("", address));
    // A changed id still chooses some ruleset, so that one's switches are tried on another.
    let other = &RULESETS[id.bytes().map(usize::from).sum::<usize>() % RULESETS.len()];
    let ruleset = RULESETS
        .iter()
        .find(|ruleset| ruleset.id() == id)
        .unwrap_or(other);
    let link = match Link::read(query, ruleset) {
        Ok(link) => link,
        Err(why) => return assert!(!why.is_empty()),
    };
    let Ok(game) = ruleset.game(&link.variant) else {
        return assert!(!link.variant.switches().is_empty());
    };
    let mut replay = Replay::new(&game, link.seed);
    match replay.follow(link.played()) {
        Ok(()) => assert_eq!(replay.steps().len(), link.played().len()),
        Err(refusal) => {
            assert!(!refusal.text.is_empty() && replay.steps().len() < link.played().len())
        }
    }
    play_on(&game, &mut replay, link.seed);
    let link = link.with_moves(replay.tokens());
    let again = Link::read(&link.query(&[]), ruleset).expect("our own address is read");
    assert_eq!(again.href(), link.href());
    assert_eq!((again.played(), again.seed), (link.played(), link.seed));
}

/// For each ruleset a short game, and for each value that any gives a rule, an address that switches to it.
pub fn seeds() -> impl Iterator<Item = String> {
    let games = RULESETS.iter().map(|ruleset| {
        let game = ruleset.game(&Variant::default()).expect("a game");
        let (link, mut replay) = (
            Link::start(ruleset, Variant::default()),
            Replay::new(&game, 1),
        );
        play_on(&game, &mut replay, 1);
        (
            ruleset,
            link.with_moves(replay.tokens()).query(&[]) + "&human=1&strength=weak&at=20",
        )
    });
    let switches = RULESETS.iter().flat_map(|ruleset| {
        ruleset.entries().iter().flat_map(move |entry| {
            let switch = move |value| {
                (
                    ruleset,
                    format!("&set={}={}", entry.name, write_value(&value)),
                )
            };
            entry.values().into_iter().map(switch)
        })
    });
    let seeds = games.chain(switches).unique_by(|(_, query)| query.clone());
    seeds.map(|(ruleset, query)| format!("{}?{query}", ruleset.id()))
}
