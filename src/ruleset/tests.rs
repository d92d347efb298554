use super::*;
use crate::game::{Game, Turn, with_game};

const PANCHI: &str = include_str!("../../evidence/rulesets/panchi.toml");
const SHER_BAKAR: &str = include_str!("../../evidence/rulesets/sher-bakar.toml");

fn perft<G: Game>(game: &G, state: &G::State, depth: u32) -> u64 {
    if depth == 0 {
        return 1;
    }
    let mut actions = Vec::new();
    if !matches!(game.turn(state), Turn::Over(_)) {
        game.actions(state, &mut actions);
    }
    actions
        .into_iter()
        .map(|action| {
            let mut next = *state;
            game.apply(&mut next, action);
            perft(game, &next, depth - 1)
        })
        .sum()
}

#[test]
fn each_reading_of_sher_bakar_has_its_known_number_of_openings() {
    let ruleset = Ruleset::parse(SHER_BAKAR).unwrap();
    for (reading, switches, count) in [
        ("described", &[][..], 42468),
        ("described", &["hop-back=false"], 60628),
        ("quoted", &[], 65116),
    ] {
        let any = ruleset
            .game(&ruleset.variant(Some(reading), switches).unwrap())
            .unwrap();
        assert_eq!(
            with_game!(&any, game => perft(game, &game.start(), 4)),
            count
        );
    }
}

#[test]
fn the_described_panchi_board_gives_the_quoted_counts() {
    let ruleset = Ruleset::parse(PANCHI).unwrap();
    let counts: Vec<_> = ruleset
        .counts()
        .iter()
        .map(|count| (count.stated, count.counted))
        .collect();
    assert_eq!(counts, [(60, 60), (12, 12), (48, 48)]);
}

#[test]
fn every_anchor_of_the_founding_rulesets_is_in_its_record() {
    for (file, page) in [
        (PANCHI, include_str!("../../evidence/panchi.txt")),
        (SHER_BAKAR, include_str!("../../evidence/sher-bakar.txt")),
    ] {
        let ruleset = Ruleset::parse(file).unwrap();
        let field = |label| {
            page.lines()
                .find_map(|line| line.strip_prefix(label))
                .unwrap()
        };
        let of = |text| {
            field(if text == Text::Description {
                "Rules "
            } else {
                "Content "
            })
        };
        for entry in ruleset.entries() {
            assert!(
                !entry.is_stale(of(Text::Description), of(Text::Quotation)),
                "{}",
                entry.name
            );
        }
        let notes = ruleset
            .entries()
            .iter()
            .flat_map(|entry| &entry.notes)
            .chain(ruleset.notes());
        let counts = ruleset.counts().iter().flat_map(|count| {
            count
                .anchors
                .iter()
                .map(|anchor| (count.text, anchor.clone()))
        });
        for (text, anchor) in notes.flat_map(|note| note.anchors.clone()).chain(counts) {
            assert!(anchor.locate(of(text)).is_some(), "{anchor:?}");
        }
    }
}
