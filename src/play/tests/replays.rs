use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{PANCHI, SHER_BAKAR, far_off, game, moves};
use crate::play::{Replay, Source, divergence, switches};
use crate::ruleset::Ruleset;

/// If this fails, every cited address has changed its meaning.
#[test]
fn a_seed_gives_the_throws_that_it_always_gave() {
    let game = game(PANCHI, &[]);
    let mut replay = Replay::new(&game, 1822);
    let mut throws = Vec::new();
    for _ in 0..12 {
        replay.play("t").unwrap();
        throws.push(replay.steps().last().unwrap().action.notation.clone());
        replay.play(&replay.legal()[0].notation).unwrap();
    }
    assert_eq!(throws.join(" "), "t3 t5 t4 t6 t2 t5 t4 t3 t3 t3 t4 t3");
}

#[test]
fn a_forced_pass_is_played_for_the_player_but_a_lone_move_is_not() {
    let game = game(PANCHI, &[]);
    let mut replay = Replay::new(&game, 0);
    for token in ["t3", "t1"] {
        replay.play(token).unwrap();
        replay.play_forced();
    }
    let sources: Vec<Source> = replay.steps().iter().map(|step| step.source).collect();
    assert_eq!(
        sources,
        [Source::ThrowByHand, Source::Forced, Source::ThrowByHand]
    );
}

#[test]
fn the_entry_throws_of_panchi_part_ways_at_the_first_seven() {
    let found = divergence(
        &game(PANCHI, &[]),
        &game(PANCHI, &["entry-throws=[1,5,7]"]),
        far_off(),
    );
    assert_eq!(found.unwrap(), ["t7"]);
}

#[test]
fn every_rule_of_the_founding_games_with_two_values_has_a_position_where_they_part() {
    for file in [PANCHI, SHER_BAKAR] {
        let ruleset = Ruleset::parse(file).unwrap();
        for entry in ruleset
            .entries()
            .iter()
            .filter(|entry| entry.values().len() > 1)
        {
            let rivals = switches::rivals(&ruleset, &Default::default(), entry).into_iter();
            let games: Vec<_> = rivals
                .map(|(_, variant)| ruleset.game(&variant).unwrap())
                .collect();
            let parts = |other| divergence(&games[0], other, far_off()).is_some();
            assert!(games[1..].iter().any(parts), "{}", entry.name);
        }
    }
}

#[test]
fn the_second_block_parts_ways_where_one_game_ends_and_the_other_goes_on() {
    let games = [
        game(SHER_BAKAR, &[]),
        game(SHER_BAKAR, &["second-block=any-time"]),
    ];
    let found = divergence(&games[0], &games[1], far_off()).unwrap();
    let goes_on = games.each_ref().map(|game| {
        let mut replay = Replay::new(game, 0);
        replay.follow(&found).unwrap();
        replay.mover().is_some()
    });
    assert_eq!(goes_on, [false, true]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_is_played_or_refused_in_words_and_a_refusal_changes_nothing(
        tokens in prop::collection::vec("\\PC{0,9}|(hand|off|[a-f][0-6])(-(hand|off|[a-f][0-6])){0,2}(_[0-9])?|t[0-9]?|pass|stop", 0..30),
    ) {
        for (game, opening) in [(game(PANCHI, &[]), "t1 hand-a1 t5"), (game(SHER_BAKAR, &[]), "b2-a1")] {
            let mut replay = Replay::new(&game, 0);
            replay.follow(&moves(opening)).unwrap();
            for token in &tokens {
                let before = (replay.scene(), replay.tokens());
                if let Err(refusal) = replay.play(token) {
                    prop_assert!(refusal.text.ends_with('.'));
                    prop_assert_eq!(before, (replay.scene(), replay.tokens()));
                }
            }
        }
    }
}
