//! `positions.txt` has the form of `game/cases.rs`, with two additions. `at=Ke1 Ra1, Ke8` sets out each side's pieces
//! by the letters below, and a last word such as `e1?` lists only the actions that start so.

mod parts;

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{FAMILY, Pieces, build};
use crate::game::cases::{Sample, legal, named, settings};
use crate::game::{Explain, Game, Random, Spot, Turn};
use crate::rule::{KIND, PieceKind, Unplayable, read_value};
use crate::ruleset::{Ruleset, Verdict};

const KINDS: [(char, &str); 4] = [('K', "king"), ('R', "rook"), ('N', "knight"), ('P', "pawn")];

const SMALL: Sample = Sample {
    family: &FAMILY,
    rules: r#"board={shape="grid",columns=5,rows=5,cells=true}; at=Ka1,Ke5; capture=landing; win=checkmate;
        king-move={step="any"}; rook-move={slide="orthogonal"}; knight-move={leap="knight"};
        pawn-move=[{step="forward",captures="never"},{step="diagonally-forward",captures="only"}]"#,
};

fn game(changes: &str) -> Result<Pieces, Unplayable> {
    let mut names = FAMILY.usual_names();
    names.1 = KINDS.map(|(_, id)| PieceKind::usual(id)).into();
    let rules = SMALL.rules.split(';').chain(changes.split(';'));
    let mut rules = rules.map(|rule| {
        rule.trim()
            .strip_prefix("at=")
            .map_or(rule.to_owned(), setting_out)
    });
    build::build(&settings(&FAMILY, names, &rules.join(";")))
}

/// The rules that `at` stands for.
fn setting_out(at: &str) -> String {
    let sides = at
        .split(',')
        .map(|side| side.split_whitespace().collect_vec())
        .collect_vec();
    let layout = |pieces: &Vec<&str>| {
        let kinds = KINDS.map(|(letter, id)| {
            let points = pieces.iter().filter_map(|piece| piece.strip_prefix(letter));
            format!("{id}={:?}", points.collect_vec())
        });
        format!("{{points={{{}}}}}", kinds.join(","))
    };
    let start = sides.iter().map(layout).join(",");
    let pieces = sides.iter().map(|pieces| pieces.len().max(1)).join(",");
    format!("start=[{start}];pieces=[{pieces}];players={}", sides.len())
}

fn result(game: &Pieces, moves: &str, cited: &mut BTreeSet<&'static str>) -> String {
    let (mut state, mut wanted) = (game.start(), "");
    for notation in moves.split_whitespace() {
        if let Some(start) = notation.strip_suffix('?') {
            wanted = start;
        } else if let Some(action) = named(game, &state, notation) {
            cited.extend(game.account(&state, action).rules);
            game.apply(&mut state, action);
        } else {
            let mut spots = notation
                .split(['-', '_'])
                .map(|name| Spot::named(name, &game.board, 0));
            let rules = game
                .refusal(
                    &state,
                    spots.next().flatten().unwrap_or(Spot::Hand(0)),
                    spots.next().flatten(),
                )
                .rules;
            cited.extend(&rules);
            return format!("no {notation} by {}", rules[0]);
        }
    }
    let next = match game.turn(&state) {
        Turn::Over(outcome) => {
            let rules = game.ending(&state).rules;
            cited.extend(&rules);
            format!("{outcome:?} by {}", rules[0])
        }
        Turn::Chance(side) => format!("{side} throws"),
        Turn::Choice(side) => {
            let names = legal(game, &state).into_iter().map(|(name, _)| name);
            format!(
                "{side} {}",
                names
                    .filter(|name| name.starts_with(wanted))
                    .sorted()
                    .join(" ")
            )
        }
    };
    let piece = |point| {
        format!(
            "{}{}",
            KINDS[usize::from(state.piece(point).kind())].0,
            game.board.name(point)
        )
    };
    let mut sides = (0..game.sides()).map(|side| state.of(side).map(piece).sorted().join(" "));
    format!("{}|{}", sides.join(","), next.trim_end())
}

/// The declared name of a rule that may be one kind's.
fn declared(name: &str) -> String {
    let own = KINDS
        .iter()
        .find_map(|(_, id)| name.strip_prefix(id)?.strip_prefix('-'));
    own.map_or(name.to_owned(), |rest| format!("{KIND}-{rest}"))
}

#[test]
fn each_rule_changes_a_position_as_it_says() {
    let (cases, mut cited) = (include_str!("positions.txt"), BTreeSet::new());
    let mut unswitched = SMALL.check_by(cases, |rules, moves| match game(rules) {
        Ok(game) => result(&game, moves, &mut cited),
        Err(error) => error.to_string(),
    });
    let switches = cases.lines().filter_map(|line| line.split_once(": "));
    let switched = switches.flat_map(|(switch, _)| {
        switch
            .split(';')
            .filter_map(|rule| rule.trim().split_once('='))
    });
    let switched = switched.map(|(name, _)| declared(name)).collect_vec();
    unswitched.retain(|name| !switched.iter().any(|own| own == name));
    assert_eq!(unswitched, ["chequered", "players", "action-limit"]);
    let cited = cited.into_iter().map(declared).collect_vec();
    let uncited = FAMILY
        .rules
        .iter()
        .map(|rule| rule.name)
        .filter(|name| !cited.iter().any(|own| own == name));
    assert_eq!(
        uncited.collect_vec(),
        [
            "board",
            "chequered",
            "marks",
            "seats",
            "each-die",
            "facing",
            "placing-captures",
            "action-limit"
        ]
    );
}

#[test]
fn rules_that_do_not_fit_together_name_the_one_at_fault() {
    for (changes, rule) in [
        ("start={rows=['6*pawn']}", "start"),
        ("start={rows=['queen']}", "start"),
        ("start={points={king='c3'}}", "start"),
        ("start={rows=['king rook']}", "pieces"),
        ("pieces={rook=1}", "pieces"),
        ("players=3", "start"),
        ("seats=['top']", "seats"),
        ("facing={up='c3'}", "facing"),
        ("pawn-promotion={to='queen'}", "pawn-promotion"),
        ("rook-region='z9'", "rook-region"),
        ("rook-region={ranks=9}", "rook-region"),
        ("dice={dice=1,faces=[1,2]}", "throws"),
        (
            "board={shape='wheel',rings=2,spokes=6}; at=Ka1,Kb4",
            "king-move",
        ),
    ] {
        assert_eq!(game(changes).err().unwrap().rule, rule, "{changes}");
    }
    for changes in ["at=Ra1,Re5", "capture=enclosing", "win=goal"] {
        assert_eq!(
            game(changes).unwrap().flaw().unwrap().rule,
            "win",
            "{changes}"
        );
    }
}

#[test]
fn a_drawn_move_is_any_legal_one_with_equal_chance() {
    let game = game("at=Ka1 Rb2 Pc4,Ke3 Nd5; pawn-promotion={to=['rook','knight']}; king-special-move={slide='any',most=2}").unwrap();
    let (state, mut random) = (game.start(), Random::new(3, 0));
    let open = legal(&game, &state);
    let drawn = (0..200 * open.len()).map(|_| game.drawn_move(&state, &mut random).unwrap());
    let counts = drawn.map(|action| game.notation(&state, action)).counts();
    assert_eq!(counts.len(), open.len());
    for (name, _) in open {
        assert!((150..250).contains(&counts[&name]), "{name}: {counts:?}");
    }
}

const CHESS: &str = include_str!("../../../../tests/rulesets/chess.toml");

#[test]
fn a_move_has_its_own_verdict_however_it_is_written() {
    let verdict = |quoted: &str| {
        let ruleset =
            Ruleset::parse(&format!("{CHESS}queen-move.quoted.value = {quoted}")).unwrap();
        ruleset.entry("queen-move").unwrap().verdict()
    };
    assert_eq!(
        verdict("[{ slide = 'diagonal' }, { slide = ['sideways', 'forward', 'backward'] }]"),
        Verdict::Attested
    );
    assert_eq!(verdict("{ slide = 'any', most = 7 }"), Verdict::Differs);
}

#[test]
fn rules_and_accounts_use_the_rulesets_own_names() {
    let ruleset =
        Ruleset::parse(&CHESS.replace("queen = {}", "queen = { name = 'Amazon' }")).unwrap();
    assert_eq!(
        ruleset.entry("queen-move").unwrap().title,
        "Move of the Amazon"
    );
    assert_eq!(
        ruleset
            .entry("pawn-promotion")
            .unwrap()
            .described
            .as_ref()
            .unwrap()
            .says,
        "On reaching the last rank it becomes a bishop, a knight, an Amazon or a rook"
    );
}

#[test]
fn the_manuals_game_plays_and_its_moves_can_be_read() {
    let page = include_str!("../../../../docs/reference/families/pieces.md");
    let (_, file) = page.split_once("```toml").unwrap();
    Ruleset::parse(file.split_once("```").unwrap().0).unwrap();
    let (_, moves) = page.split_once("## Moves").unwrap();
    let quoted = moves.split_once("## Regions").unwrap().0.split('`');
    let moves = quoted.filter(|text| text.starts_with('{') || text.starts_with("[{"));
    let read = moves.map(|text| super::written::Move::read(&read_value(text)).expect(text));
    assert!(read.count() > 10);
}

#[test]
fn a_slip_in_a_kind_or_a_move_is_named() {
    for (right, wrong, message) in [
        ("queen = {}", "Queen = {}", "small letters"),
        ("queen = {}", "queen = { picture = 'crown' }", "crown"),
        (
            "queen = {}",
            "queen = {}\none = { letter = 'A' }\ntwo = { letter = 'A' }",
            "look alike",
        ),
        ("queen = {}", "queen = {}\nqueen-first = {}", "two kinds"),
        (
            "queen = {}",
            "queen = {}\ncamel = {}",
            "needs [rules.camel-move]",
        ),
        ("queen-move", "quen-move", "did you mean `queen-move`"),
        ("slide = \"any\"", "slid = 'any'", "it needs `step`"),
        ("slide = \"any\"", "slide = 'anny'", "is not one of"),
        (
            "slide = \"any\"",
            "step = 'any', most = 2",
            "`most` has no meaning",
        ),
        (
            "slide = \"any\"",
            "slide = 'any', least = 3, most = 2",
            "no distance",
        ),
        (
            "slide = \"any\"",
            "path = ['forward', 'backward']",
            "lead nowhere",
        ),
    ] {
        let faults = Ruleset::parse(&CHESS.replace(right, wrong)).unwrap_err();
        assert!(
            faults.iter().join("\n").contains(message),
            "{wrong}: {faults:?}"
        );
    }
}
