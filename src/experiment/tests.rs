use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;
use std::time::Duration;

use super::likeness::sides_are_alike;
use super::statistics::Clarity;
use super::strengths::Holds;
use super::*;
use crate::ruleset::Reading;

const SHISIMA: &str = include_str!("../../evidence/rulesets/alignment/830-shisima.toml");
const LES_PENDUS: &str = include_str!("../../evidence/rulesets/alignment/1249-les-pendus.toml");
const QUEAH: &str = include_str!("../../evidence/rulesets/leaping/1389-queah-game.toml");
const PACHISI: &str = include_str!("../../evidence/rulesets/race/827-pachisi.toml");
const SHER_BAKAR: &str = include_str!("../../evidence/rulesets/sher-bakar.toml");
const TIC_TAC_TOE: &str = include_str!("../../tests/rulesets/tic-tac-toe.toml");

fn ruleset(text: &str) -> Ruleset {
    Ruleset::stored(text).unwrap()
}

fn design(rule: &str, [random_games, search_games, stronger]: [u64; 3], nodes: u32) -> Design {
    Design {
        rules: [rule.to_owned()].into(),
        random_games,
        search_games,
        stronger_games: Some(stronger),
        nodes,
        ..Design::default()
    }
}

fn stages(text: &str, design: &Design) -> Vec<Report> {
    let ruleset = ruleset(text);
    let mut experiment = Experiment::new(&ruleset, design).unwrap();
    std::iter::from_fn(|| experiment.advance(&|_| Continue(()))).collect()
}

fn last(text: &str, design: &Design) -> Report {
    stages(text, design).pop().unwrap()
}

#[test]
fn a_swap_of_the_names_of_two_like_sides_is_no_difference() {
    for text in [SHISIMA, LES_PENDUS, QUEAH] {
        let report = last(text, &design("first", [400, 0, 0], 1));
        assert!(report.sides_alike, "{}", report.game);
        assert_ne!(report.trials[1].judgement, Some(Clarity::Clear));
        let [before, after] = [0, 1].map(|trial| &report.trials[trial].runs[0].figures[0]);
        assert_eq!(after.title(), "Wins for the first mover");
        assert_eq!((before.mover, after.mover), (Some(1), Some(1)));
        assert_ne!(before.side, after.side);
    }
}

#[test]
fn sides_are_told_apart_by_how_they_play_and_not_by_their_names() {
    let alike = |text: &str| sides_are_alike(&ruleset(text), Reading::Described);
    assert!(alike(PACHISI));
    assert!(!alike(SHER_BAKAR));
    let (usual, other) = (r#"["a5", "a6", "a7"]"#, r#"["a4", "a6", "a8"]"#);
    assert!(SHISIMA.contains(usual));
    assert!(!alike(&SHISIMA.replace(usual, other)));
    let late = |who: &str| {
        let step = format!("{{ when = 'move', if = 'turn = 999', then = 'win({who})' }}");
        format!(
            "{SHISIMA}\n[custom.late]\ntitle = 'Late'\ntopic = 'end'\nassumed = {{ why = 'A test', steps = {step} }}"
        )
    };
    assert!(alike(&late("mover")));
    assert!(!alike(&late("player(1)")));
}

#[test]
fn searching_players_vary_their_games() {
    for text in [SHISIMA, LES_PENDUS] {
        let report = last(text, &design("line-length", [0, 30, 0], 60));
        let run = &report.trials[0].runs[0];
        assert!(run.distinct_games >= 25, "{}", run.counted());
    }
}

#[test]
fn an_opening_does_not_throw_the_game_away() {
    // Of random games, seven in eight are won. Between good players none is.
    let report = last(TIC_TAC_TOE, &design("line-length", [0, 30, 0], 1000));
    let draws = &report.trials[0].runs[0].figures[2];
    assert!(draws.estimate.value >= 0.9, "{}", draws.value());
}

#[test]
fn a_balance_that_depends_on_strength_is_said_to() {
    let report = last(TIC_TAC_TOE, &design("line-length", [100, 30, 0], 300));
    let remarks = report.remarks().join(" ");
    assert!(
        remarks
            .contains("From random players to searching players, wins for the second mover fall"),
        "{remarks}"
    );
}

#[test]
fn a_finding_that_fails_at_another_strength_is_said_to() {
    // If a line does not win, random players draw far more often. Good players draw either way.
    let report = last(TIC_TAC_TOE, &design("line-effect", [1000, 60, 0], 1000));
    let trial = &report.trials[1];
    assert_eq!(trial.holds, Some(Holds::No));
    assert!(trial.cautions[0].contains("does not hold for"));
    assert!(report.summary.contains("holds at every strength"));
}

#[test]
fn the_answer_sharpens_and_each_stage_comes_again() {
    let design = design("first", [1600, 0, 0], 1);
    let reports = stages(TIC_TAC_TOE, &design);
    let width = |report: &Report| {
        let estimate = report.trials[0].runs[0].figures[0].estimate;
        estimate.high - estimate.low
    };
    assert_eq!(reports.len(), 4);
    assert!(reports.is_sorted_by(|one, next| width(one) > width(next) && one.check != next.check));
    assert_eq!(stages(TIC_TAC_TOE, &design)[1].check, reports[1].check);
    assert_eq!(reports[1].address, None);
}

#[test]
fn the_usual_design_begins_with_little_work_and_shares_out_its_risk() {
    let stages = Design::default().stages();
    let games: Vec<u64> = stages.iter().map(|stage| stage.games).collect();
    assert_eq!(games, [156, 625, 25, 2500, 50, 100, 10_000, 25, 200, 50]);
    for players in Players::ALL {
        let own = stages.iter().filter(|stage| stage.players == players);
        let risk: f64 = own.map(|stage| 1.0 / stage.risk_parts as f64).sum();
        assert!((risk - 1.0).abs() < 1e-9);
    }
}

#[test]
fn an_experiment_can_be_called_off() {
    let (ruleset, design) = (ruleset(SHISIMA), Design::default());
    let mut experiment = Experiment::new(&ruleset, &design).unwrap();
    assert!(experiment.advance(&|_| Break(())).is_none());
}

#[test]
fn a_short_question_is_answered_while_a_long_one_goes_on() {
    let (queue, ruleset) = (Queue::default(), Arc::new(ruleset(TIC_TAC_TOE)));
    let (long, short) = (
        design("first", [0, 400, 0], 300),
        design("first", [30, 0, 0], 1),
    );
    queue.ask(&ruleset, &long).unwrap();
    while queue.ask(&ruleset, &short).unwrap().end != Some(End::Whole) {
        std::thread::sleep(Duration::from_millis(5));
    }
    let status = queue.peek(&ruleset, &long).unwrap();
    assert_eq!(status.end, None);
}

#[test]
fn waits_are_said_in_round_numbers() {
    let said = [3, 26, 70, 200, 9000].map(|seconds| wait(Duration::from_secs(seconds)));
    let expected =
        "a few seconds; about 30 seconds; about a minute; about 3 minutes; about 3 hours";
    assert_eq!(said.join("; "), expected);
}
