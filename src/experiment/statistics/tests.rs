use super::*;
use crate::game::{Outcome, Random};
use crate::play::Playout;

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

fn sample(first_wins: impl Iterator<Item = bool>) -> Sample {
    let game = |first: bool| Playout {
        outcome: Outcome::Win(u8::from(!first)),
        actions: 10,
        captures: 0,
        relay_laps: 0,
    };
    Sample {
        teams: vec![0, 1],
        games: first_wins.map(game).collect(),
    }
}

fn judged(wins: [u32; 2], games: u32, comparisons: usize) -> Clarity {
    let [one, other] = wins.map(|wins| sample((0..games).map(|game| game < wins)));
    Effect::of(&one, &other, Measure::Wins(0), critical_value(comparisons))
        .unwrap()
        .judgement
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
    // 1, 2, 3, 4 and 5 have a standard error of the root of a half.
    let mean = Estimate::mean(15, 55, 5, critical);
    assert_near([mean.low, mean.high], [1.6141, 4.3859]);
}

#[test]
fn a_difference_is_clear_only_if_it_is_both_sure_and_large() {
    assert_eq!(judged([130, 100], 200, 1), Clarity::Clear);
    assert_eq!(judged([130, 100], 200, 200), Clarity::Unsettled);
    assert_eq!(judged([52_000, 50_000], 100_000, 200), Clarity::Negligible);
    assert_eq!(judged([15, 15], 30, 1), Clarity::Unsettled);
}

#[test]
fn many_comparisons_of_one_game_with_itself_seldom_find_anything() {
    let mut random = Random::new(1, 0);
    let mut fair = || sample((0..100).map(|_| random.below(2) == 0));
    let critical = critical_value(40);
    let false_alarms = (0..100).filter(|_| {
        let baseline = fair();
        (0..40).any(|_| {
            Effect::of(&fair(), &baseline, Measure::Wins(0), critical)
                .unwrap()
                .judgement
                == Clarity::Clear
        })
    });
    assert!(false_alarms.count() <= 8);
}
