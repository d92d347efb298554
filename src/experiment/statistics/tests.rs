use super::*;
use crate::experiment::Design;
use crate::experiment::played::Played;
use crate::experiment::strengths::{Holds, holds};
use crate::game::{Outcome, Random};

#[track_caller]
fn assert_near(found: [f64; 2], expected: [f64; 2]) {
    assert!(
        found
            .iter()
            .zip(expected)
            .all(|(found, expected)| (found - expected).abs() < 1e-4),
        "{found:?}"
    );
}

fn add(sample: &mut Sample, first_wins: bool, line: u64) {
    sample.teams = vec![0, 1];
    sample.add(&Played {
        outcome: Outcome::Win(u8::from(!first_wins)),
        movers: [0, 1].into_iter().collect(),
        actions: 10,
        captures: 0,
        line,
    });
}

/// Each game by whether the first side wins it, and by its line.
fn lines(games: impl Iterator<Item = (bool, u64)>) -> Sample {
    let mut sample = Sample::default();
    games.for_each(|(first_wins, line)| add(&mut sample, first_wins, line));
    sample
}

fn sample(first_wins: impl Iterator<Item = bool>) -> Sample {
    lines(first_wins.zip(0..))
}

fn effect(one: &Sample, other: &Sample, comparisons: usize) -> Effect {
    Effect::of(one, other, Measure::Wins(0), critical_value(comparisons)).unwrap()
}

fn of_wins(wins: [u32; 2], games: u32, comparisons: usize) -> Effect {
    let one = sample((0..games).map(|game| game < wins[0]));
    let other = sample((0..games).rev().map(|game| game < wins[1]));
    effect(&one, &other, comparisons)
}

fn judged(wins: [u32; 2], games: u32, comparisons: usize) -> Clarity {
    of_wins(wins, games, comparisons).judgement
}

#[test]
fn critical_values_are_those_of_the_normal_table() {
    assert_near([critical_value(1), critical_value(50)], [1.95996, 3.29053]);
}

#[test]
fn intervals_match_values_worked_out_separately() {
    let critical = critical_value(1);
    let never = Estimate::share(0, 20, critical);
    assert_near([never.low, never.high], [0.0, 0.1611]);
    let gap = Estimate::share(56, 70, critical).minus(Estimate::share(48, 80, critical));
    assert_near([gap.low, gap.high], [0.0524, 0.3339]);
    // 1 to 5, a hundred times each: 1.96 × √(2.004 / 500 + (1.96 × 3 / 500)²) is 0.1262.
    let mean = Estimate::mean(1500, 5500, 500, critical);
    assert_near([mean.low, mean.high], [2.8738, 3.1262]);
}

#[test]
fn a_difference_is_clear_only_if_it_is_both_sure_and_large() {
    assert_eq!(judged([130, 100], 200, 1), Clarity::Clear);
    assert_eq!(judged([130, 100], 200, 200), Clarity::Unsettled);
    assert_eq!(judged([10_200, 10_000], 20_000, 200), Clarity::Negligible);
    assert_eq!(judged([15, 15], 30, 1), Clarity::Unsettled);
}

#[test]
fn many_comparisons_of_one_game_with_itself_seldom_find_anything() {
    let mut random = Random::new(1, 0);
    let mut fair = || sample((0..100).map(|_| random.below(2) == 0));
    let false_alarms = (0..100).filter(|_| {
        let baseline = fair();
        (0..20).any(|_| effect(&fair(), &baseline, 20).judgement == Clarity::Clear)
    });
    assert!(false_alarms.count() <= 8);
}

#[test]
fn an_interval_holds_at_every_stage_95_times_in_100() {
    let design = Design {
        random_games: 0,
        stronger_games: Some(0),
        ..Design::default()
    };
    let stages = design.stages();
    let misses = |critical: &dyn Fn(usize) -> f64| {
        let criticals: Vec<f64> = stages.iter().map(|own| critical(own.risk_parts)).collect();
        let ever_misses = |&seed: &u64| {
            let (mut random, mut wins, mut games) = (Random::new(seed, 0), 0, 0);
            stages.iter().zip(&criticals).any(|(stage, &critical)| {
                wins += (games..stage.games)
                    .filter(|_| random.below(10) < 4)
                    .count() as u64;
                games = stage.games;
                let share = Estimate::share(wins, games, critical);
                !(share.low..=share.high).contains(&0.4)
            })
        };
        (0..2000).filter(ever_misses).count()
    };
    assert!(misses(&critical_value) <= 100);
    // The plain interval, looked at as often, would not do.
    assert!(misses(&|_| critical_value(1)) > 200);
}

#[test]
fn a_mean_leaves_room_for_rare_games_that_were_not_seen() {
    // One game in 20 ends at once, and the rest run to a limit of 1,000 moves.
    let misses = (0..1000).filter(|&seed| {
        let mut random = Random::new(seed, 0);
        let long = (0..25).filter(|_| random.below(20) > 0).count() as u64;
        let mean = Estimate::mean(long * 1000, long * 1_000_000, 25, critical_value(1));
        !(mean.low..=mean.high).contains(&950.0)
    });
    assert!(misses.count() <= 50);
}

#[test]
fn one_line_played_200_times_is_one_game() {
    let [won, lost] = [true, false].map(|wins| lines((0..200).map(|_| (wins, 7))));
    assert_eq!((won.played(), won.distinct()), (200, 1));
    let share = won.estimate(Measure::Wins(0), critical_value(1));
    assert_near([share.low, share.high], [0.2065, 1.0]);
    assert_eq!(effect(&won, &lost, 6).judgement, Clarity::Unsettled);
}

#[test]
fn leaving_out_repeats_makes_no_difference_by_itself() {
    // Both are won half of the time, but in one all the wins are the same game.
    let varied = sample((0..400).map(|game| game % 2 == 0));
    let repeated = lines((0..400).map(|game| (game % 2 == 0, game * (game % 2))));
    assert_eq!(effect(&repeated, &varied, 1).judgement, Clarity::Unsettled);
}

#[test]
fn a_rule_that_changes_no_game_is_too_small_to_matter_once_there_are_enough() {
    let twins = |games| {
        let games = || sample((0..games).map(|game| game % 2 == 0));
        effect(&games(), &games(), 6).judgement
    };
    assert_eq!(twins(30), Clarity::Unsettled);
    assert_eq!(twins(200), Clarity::Negligible);
}

#[test]
fn a_finding_fails_at_another_strength_only_if_the_games_there_speak_against_it() {
    let found = of_wins([160, 80], 200, 6);
    let beside = |wins, games| holds(found, of_wins(wins, games, 6));
    assert_eq!(beside([150, 90], 200), Holds::Yes);
    assert_eq!(beside([18, 12], 30), Holds::Unconfirmed);
    assert_eq!(beside([100, 100], 200), Holds::No);
    assert_eq!(beside([80, 160], 200), Holds::No);
}
