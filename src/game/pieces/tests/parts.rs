//! `parts.txt` tries each of the family's parts for custom rules. A case is `position / moves`, and then lines of
//! `event if condition then effects -> result`, or of `places -> squares`.

use itertools::Itertools;
use strum::VariantArray;

use crate::game::pieces::parts::Part;
use crate::game::{AnyGame, Explain, Game, Mark, Turn};
use crate::ruleset::{Ruleset, Variant};

const CASES: &str = include_str!("parts.txt");

fn result(position: &str, moves: &str, steps: &str) -> String {
    let step = |step: &str| {
        let (head, effects) = step.split_once(" then ").unwrap();
        let (event, condition) = head.split_once(" if ").unwrap_or((head, "1 = 1"));
        let effects = effects.split("; ").collect_vec();
        format!("{{ when = '{event}', if = '{condition}', then = {effects:?} }}")
    };
    let is_selection = !steps.contains(" then ");
    let steps = match is_selection {
        true => step(&format!("turn-start then mark({steps}, shown)")),
        false => steps.split(" AND ").map(step).join(", "),
    };
    let file = format!(
        "{}marks.described.value = ['d4']\n[custom.test]\ntitle = 'Test'\ntopic = 'end'\ndescribed.steps = [{steps}]",
        super::CHESS
    );
    let ruleset = Ruleset::stored(&file).unwrap_or_else(|faults| panic!("{steps}: {faults:?}"));
    let Ok(AnyGame::Custom(game)) = ruleset.game(&Variant::default()) else {
        panic!("{steps} make no game")
    };
    let (mut state, mut open) = (game.set_up(position, 1, 9), Vec::new());
    for notation in moves.split_whitespace() {
        open.clear();
        game.actions(&state, &mut open);
        let Some(&action) = open
            .iter()
            .find(|&&own| game.notation(&state, own) == notation)
        else {
            return format!("no {notation}");
        };
        assert!(game.account(&state, action).text.ends_with('.'));
        game.apply(&mut state, action);
    }
    let (scene, name) = (game.scene(&state), |point| game.board().name(point));
    if is_selection {
        let ringed = scene.marks.iter().filter(|(_, mark)| *mark == Mark::Ring);
        return ringed.map(|&(point, _)| name(point)).sorted().join(" ");
    }
    let side = |side| {
        let own = scene
            .stacks
            .iter()
            .zip(&scene.figures)
            .filter(|(stack, _)| stack.side == Some(side));
        let letter = |kind: u8| char::from(b"KQRBNP"[usize::from(kind)]);
        own.map(|(_, own)| format!("{}{}", letter(own.kind), name(own.point)))
            .sorted()
            .join(" ")
    };
    let next = match game.turn(&state) {
        Turn::Over(outcome) => format!("{outcome:?}"),
        Turn::Choice(side) | Turn::Chance(side) => side.to_string(),
    };
    format!("{},{}|{next}", side(0), side(1))
}

#[test]
fn each_part_for_custom_rules_does_what_it_says() {
    let mut wrong = Vec::new();
    for case in CASES.split("\n\n") {
        let mut lines = case.lines().filter(|line| !line.starts_with('#'));
        let (position, moves) = lines.next().unwrap().split_once('/').unwrap();
        for (steps, expected) in lines.map(|line| line.split_once(" -> ").unwrap()) {
            let found = result(position, moves, steps);
            if found != expected {
                wrong.push(format!("{steps} -> {found}"));
            }
        }
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
    let words = CASES
        .split(|sign: char| !sign.is_ascii_lowercase() && sign != '-')
        .collect_vec();
    let names = Part::VARIANTS.iter().map(|&part| <&str>::from(part));
    assert_eq!(names.filter(|name| !words.contains(name)).join(" "), "");
}

#[test]
fn the_manuals_custom_rules_can_be_read() {
    let page = include_str!("../../../../docs/reference/families/pieces.md");
    let steps = page.split('`').filter(|text| text.starts_with("{ when ="));
    let read = steps.map(|step| {
        let head = "[custom.test]\ntitle = 'Test'\ntopic = 'end'";
        Ruleset::parse(&format!(
            "{}{head}\ndescribed.steps = [{step}]",
            super::CHESS
        ))
        .expect(step)
    });
    assert!(read.count() > 0);
}
