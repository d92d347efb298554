//! The shared parts, around a game of tic-tac-toe.

use super::{game, legal, next, played};
use crate::game::{Explain, Game, Spot};
use crate::ruleset::{Ruleset, Verdict};

const BASE: &str = include_str!("../../../../tests/rulesets/tic-tac-toe.toml");

fn file(steps: &str) -> String {
    format!(
        "{BASE}\n[custom.own]\ntitle = 'Ours'\ntopic = 'movement'\ndescribed.steps = [\n{steps}]\n"
    )
}

fn after(steps: &str, moves: &str) -> String {
    let game = game(&Ruleset::parse(&file(steps)).unwrap(), None, &[]);
    played(&game, game.start(), moves).map_or_else(|refused| refused, |own| next(&game, &own))
}

#[test]
fn steps_narrow_a_choice_ask_questions_and_end_a_game() {
    let forbid = "{ when = 'choice', if = ['turn < 3', 'not(in(here, row(1)))'], then = 'forbid' }";
    assert_eq!(after(forbid, "a1"), "1: a3 b3 c3");
    let prefer = "{ when = 'choice', if = 'would(pieces(mover, column(1)) = 2)', then = 'prefer' }";
    assert_eq!(after(prefer, "a1 b2"), "0: a2 a3");
    let lots = "{ when = 'move', if = 'in(here, at(b2))', then = ['may(next)', 'draw-lots', 'win(drawn)'] }, { when = 'otherwise', if = 'turn = 1', then = 'draw' }";
    assert_eq!(after(lots, "b2"), "1: yes no");
    assert_eq!(after(lots, "b2 yes lot-2"), "Win(1)");
    assert_eq!(after(lots, "b2 no"), "Draw");
    let marks = "{ when = 'round-start', then = ['choose-some(next, 2, row(2))', 'mark(chosen, bad)'] }, { when = 'choice', if = 'in(here, marked(bad))', then = 'forbid' }";
    assert_eq!(
        after(marks, "choose-a2 choose-c2 a1 b1 c1 a3"),
        "0: b2 b3 c3"
    );
    let rounds = "{ when = 'round-end', then = ['score(winner, 1)', 'play-again'] }, { when = 'round-end', if = 'points(winner) = 2', then = 'win(winner)' }";
    let round = "a1 a2 b1 b2 c1";
    assert_eq!(after(rounds, round), after(rounds, ""));
    assert_eq!(after(rounds, &format!("{round} {round}")), "Win(0)");
    let ban = "{ when = 'choice', then = 'forbid' }";
    assert_eq!([after(ban, ""), after(ban, "pass")], ["0: pass", "Draw"]);
}

#[test]
fn a_rule_is_named_where_it_acts_and_can_be_switched_off() {
    let steps = "{ when = 'choice', if = 'in(here, at(b2))', then = 'forbid' }, { when = 'move', then = 'score(mover, 2)' }";
    let ruleset = Ruleset::parse(&file(steps)).unwrap();
    assert_eq!(ruleset.entry("own").unwrap().verdict(), Verdict::Unattested);
    let on = game(&ruleset, None, &[]);
    let (start, middle) = (on.start(), Spot::Point(on.board().point("b2").unwrap()));
    assert_eq!(
        on.refusal(&start, middle, None).text,
        "The rule “Ours” forbids that move."
    );
    let account = on.account(&start, legal(&on, &start)[0].1);
    assert!(
        account.text.ends_with("scores 2, and has 2 in all.") && account.rules.contains(&"own")
    );
    for off in [
        game(&ruleset, None, &["own=off"]),
        game(&ruleset, Some("quoted"), &[]),
    ] {
        assert_eq!(legal(&off, &off.start()).len(), 9);
    }
    let foreign = ruleset.variant(None, &["own=[{ when = 'move', then = 'draw' }]"]);
    assert!(
        foreign
            .unwrap_err()
            .to_string()
            .contains("choose from off, described")
    );
}

#[test]
fn a_fault_is_put_at_its_line() {
    let line = BASE.lines().count() + 6;
    for (steps, lines_on, cause) in [
        (
            "{ when = 'move', then = [\n'draw',\n'drow'] }",
            2,
            "mean `draw`?",
        ),
        (
            "{ when = 'move', if = 'tally(gaols) > 1', then = 'add(goals, 1)' }",
            -4,
            "mean `goals`?",
        ),
        (
            "{ when = 'move', if = 'empty(at(z9))', then = 'draw' }",
            -4,
            "no point \"z9\"",
        ),
    ] {
        let fault = &Ruleset::parse(&file(steps)).unwrap_err()[0];
        assert!(fault.message.contains(cause), "{fault}");
        assert_eq!(fault.line as i64, line as i64 + lines_on, "{fault}");
    }
}

#[test]
fn trial_games_find_a_step_that_never_fires_or_costs_too_much() {
    let tried = |steps| game(&Ruleset::parse(&file(steps)).unwrap(), None, &[]).try_steps(40);
    let steps =
        tried("{ when = 'move', then = 'add(n, 1)' }, { when = 'otherwise', then = 'draw' }");
    assert_eq!([steps[0].has_fired, steps[1].has_fired], [true, false]);
    let nested = format!("{}add(n, 1){}", "each(board, ".repeat(9), ")".repeat(9));
    let costly = format!("{{ when = 'move', then = '{nested}' }}");
    assert!(tried(&costly)[0].ran_out_of_fuel);
    assert_eq!(after(&costly, "a1"), "Unfinished");
}

#[test]
fn trial_games_stop_at_a_bound_on_their_work() {
    let reaches_third_turn = |effect: &str| {
        let steps = format!(
            "{{ when = 'move', then = '{effect}' }}, {{ when = 'move', if = 'turn = 3', then = 'draw' }}"
        );
        game(&Ruleset::parse(&file(&steps)).unwrap(), None, &[]).try_steps(40)[1].has_fired
    };
    assert!(reaches_third_turn("add(n, 1)"));
    assert!(!reaches_third_turn(
        "each(board, each(board, each(board, add(n, 1))))"
    ));
}
