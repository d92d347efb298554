use super::{Step, Vocabulary, normal_form, read_steps, sentence};
use crate::rule::read_value;

fn read(steps: &str) -> Result<Vec<Step>, String> {
    read_steps(&read_value(steps), Vocabulary::shared()).map_err(|fault| fault.message)
}

fn choice(conditions: &str) -> Result<Vec<Step>, String> {
    let conditions = conditions.replace("; ", "\", \"");
    read(&format!(
        r#"[{{ when = "choice", if = ["{conditions}"], then = "forbid" }}]"#
    ))
}

#[test]
fn conditions_that_mean_the_same_have_one_normal_form() {
    let form = |conditions| normal_form(&choice(conditions).unwrap());
    for (one, other) in [
        ("contents(from) > 1", "2<=CONTENTS( from )"),
        ("not(turn < 3); odd(round)", "not(even(round)); turn > 2"),
        ("all(turn = 1, round != 2)", "not(2 == round); 1 = turn"),
        ("not(any(turn = 1, round = 2))", "turn != 1; round != 2"),
        ("empty(here)", "contents(here) = 0"),
        ("one-of(turn, 3, 2, 2)", "one-of(turn, 2, 3)"),
        ("in(from, at(a1, b2))", "in(from, at(b2, a1))"),
        ("turn + 1 < round", "round > (1 + turn)"),
    ] {
        assert_eq!(form(one), form(other), "{one}");
    }
    for (one, other) in [
        ("contents(from) > 1", "contents(from) >= 1"),
        ("turn < round", "turn <= round"),
        ("turn - 1 = 2", "1 - turn = 2"),
        ("any(turn = 1, round = 2)", "turn = 1; round = 2"),
        ("in(from, own)", "in(own, from)"),
        ("one-of(turn, round, 2)", "one-of(round, turn, 2)"),
    ] {
        assert_ne!(form(one), form(other), "{one}");
    }
}

#[test]
fn steps_read_as_sentences() {
    let steps = r#"[
        { when = "move", if = ["not(in(here, of(next, row(1))))", "(turn + 1) * 2 > 5"], then = ["mark(here, old)", "add(steps, 1)"] },
        { when = "otherwise", then = "win(mover)" }]"#;
    assert_eq!(
        sentence(&read(steps).unwrap(), Vocabulary::shared(), &[]),
        "After a move, if the point where it ended is not among the points of the next player's row 1 and \
         (the number of the turn plus 1) times 2 is more than 5: the mark “old” is put on the point where it ended; \
         then the player's tally “steps” goes up by 1. Otherwise: the player wins the game"
    );
}

#[test]
fn phrases_inside_phrases_are_joined_or_set_apart() {
    for (condition, words) in [
        (
            "exists(holding(both(own, board), 1))",
            "one of those of the player's points that are among the board's points and that hold 1:",
        ),
        (
            "empty(both(own, occupied(board)))",
            "those of the player's points that are among A: it is forbidden. Here A stands for those of the board's points that are occupied",
        ),
        (
            "empty(ahead(here, count(own)))",
            "the point (the number of the player's points) on from",
        ),
        (
            "in(here, both(own, join(at(a1), at(b1))))",
            "is both among the player's points and either a1 or b1:",
        ),
        (
            "count(both(own, row(1))) > 1; count(both(own, row(1))) < 4",
            "if the number of A is more than 1 and the number of A is less than 4:",
        ),
        (
            "empty(where(own, exists(holding(neighbours(occupied(neighbours(it))), 1))))",
            "the neighbours of (those of the neighbours of it that are occupied)",
        ),
        (
            "empty(where(at(a1), turn = 1))",
            "a1, but only if the number of the turn is 1:",
        ),
        ("not(in(here, at(a1, b1)))", "ends is not a1 or b1:"),
        ("not(is(winner, nobody))", "somebody is the round's winner:"),
        (
            "turn + 1 - round = 0",
            "if the number of the turn plus 1 minus",
        ),
        ("empty(ahead(here, 2))", "the point 2 on from"),
    ] {
        let said = sentence(&choice(condition).unwrap(), Vocabulary::shared(), &[]);
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn effects_for_each_of_several_are_set_apart_from_those_that_follow() {
    let steps = r#"[{ when = "move", then = ["each(own, mark(it, a), unmark(it, b))", "draw"] }]"#;
    assert_eq!(
        sentence(&read(steps).unwrap(), Vocabulary::shared(), &[]),
        "After a move: for each of the player's points, (the mark “a” is put on it; \
         then the mark “b” is taken off it); then the game is drawn"
    );
}

#[test]
fn a_fault_names_its_cause() {
    for (conditions, cause) in [
        ("contnets(from) > 1", "did you mean `contents`?"),
        ("from > 1", "put contents(...) or count(...) around it"),
        ("mover = next", "compare players with is("),
        ("contents(from)", "gives a number, where a condition is"),
        ("empty(a1)", "write at(a1) or seen(a1)"),
        ("empty(from", "a closing bracket is missing"),
        ("empty(from) or empty(here)", "write any(one, other)"),
        ("in(from)", "is written in(places, places)"),
        ("empty(it)", "only inside where"),
        ("amount = 1", "the event `choice` has no `amount`"),
        ("turn = 99999999999", "at most 9999"),
        ("turn = -", "`-` stands where a name or a number"),
        ("", "a name or a number is missing"),
        (&"(".repeat(99), "at most 12 deep"),
        (&"1+".repeat(300), "at most 400 characters"),
    ] {
        let message = choice(conditions).unwrap_err();
        assert!(message.contains(cause), "{conditions}: {message}");
    }
    for (step, cause) in [
        (r#"when = "turn-ned", then = "draw""#, "mean `turn-end`?"),
        (r#"when = "otherwise", then = "draw""#, "a step before it"),
        (r#"when = "move", then = "forbid""#, "only at choice"),
        (r#"when = "choice", then = "draw""#, "cannot follow"),
        (r#"when = "move", then = "for(next, may(mover))""#, "inside"),
        (r#"when = "choice", then = "allow""#, "cannot play `allow`"),
        (r#"when = "move", iff = "x", then = "draw""#, "mean `if`?"),
        (r#"when = "move""#, "needs `when` and `then`"),
    ] {
        let message = read(&format!("[{{ {step} }}]")).unwrap_err();
        assert!(message.contains(cause), "{step}: {message}");
    }
}
