//! What a person needs to follow a game: the news, the controls, the motion and the ways to give up.

use askama::Template;
use itertools::Itertools;

use super::{PANCHI, SHER_BAKAR, far_off, game, moves, rulesets};
use crate::game::{Outcome, Spot, Turn};
use crate::play::address::Link;
use crate::play::diagram::{Chosen, Controls, Diagram, Role, tray_in_words, tray_name};
use crate::play::{PlaySession, Player, Replay, news, switches};
use crate::ruleset::{Ruleset, Variant};

const PACHISI: &str = include_str!("../../../evidence/rulesets/race/827-pachisi.toml");
const CHAUPAR: &str = include_str!("../../../evidence/rulesets/race/1193-chaupar.toml");
const WARI: &str = include_str!("../../../evidence/rulesets/sowing/707-english-wari.toml");
const DRAUGHTS: &str = include_str!("../../../tests/rulesets/english-draughts.toml");
const OWARE: &str = include_str!("../../../tests/rulesets/oware.toml");

fn with_session<T>(file: &str, query: &str, look: impl FnOnce(&mut PlaySession) -> T) -> T {
    let ruleset = Ruleset::parse(file).unwrap();
    let link = Link::read(query, &ruleset).unwrap();
    let game = ruleset.game(&link.variant).unwrap();
    let mut session = PlaySession::resume(&ruleset, &game, link).unwrap();
    assert_eq!(session.refusal, None);
    look(&mut session)
}

fn totals(session: &PlaySession) -> Vec<String> {
    let totals = news::totals(&session.replay, session.ruleset.names(), session.link.human);
    totals.into_iter().map(|total| total.text).collect()
}

#[test]
fn the_loss_of_a_piece_among_four_players_is_told_until_the_next_turn_is_over() {
    with_session(
        PACHISI,
        "seed=32&human=1&moves=t5.t2.hand-s10.s10-r11",
        |session| {
            session.play("r11-q11");
            session.let_computer_play(false);
            let told = totals(session);
            assert!(
                told[0].ends_with(" took 1 piece from you, on q11."),
                "{told:?}"
            );
            let start = news::start(&session.replay, Some(0));
            assert_eq!(
                session.replay.steps()[start..]
                    .iter()
                    .map(|step| step.side)
                    .unique()
                    .count(),
                4
            );
            session.play("t5");
            assert_eq!(totals(session), told);
        },
    );
}

#[test]
fn a_chain_is_added_up_and_names_the_assumption_that_allows_it() {
    with_session(
        SHER_BAKAR,
        "human=2&moves=b2-a1.c5-c4.a1-a2.c4-e4.e4-c4.c4-e4.stop",
        |session| {
            assert_eq!(totals(session), ["Tigers took 3 goats from you, on d4."]);
            assert_eq!(news::start(&session.replay, Some(1)), 2);
            assert!(
                session.replay.steps()[3]
                    .action
                    .account
                    .rules
                    .contains(&"hop-back")
            );
            session.link.human = None;
            assert_eq!(totals(session), ["Tigers took 3 goats, on d4."]);
        },
    );
}

#[test]
fn captured_counters_are_added_up() {
    with_session(
        OWARE,
        "human=1&moves=b1.a2.f1.d2.a1.c2.f1.a2.e1.e2.c1.d2.f1.a2.e1.b2.a1.c2.d1.a2.e1.c2.b1.d2",
        |session| {
            let tokens = session.replay.tokens();
            let stores = |steps| {
                session
                    .replay
                    .scene_after(steps)
                    .trays
                    .iter()
                    .map(|tray| tray.count)
                    .sum::<u32>()
            };
            let first = (1..=tokens.len()).find(|&steps| stores(steps) > 0).unwrap();
            let told = with_session(
                OWARE,
                &format!("moves={}", tokens[..first].join(".")),
                |session| totals(session),
            );
            assert_eq!(told.len(), 1);
            assert!(
                told[0].contains(&format!(" put {} ", stores(first))),
                "{told:?}"
            );
        },
    );
}

#[test]
fn the_square_where_a_throw_lands_plays_the_move() {
    with_session(PANCHI, "reading=quoted&moves=t7", |session| {
        let (board, legal) = (session.replay.board(), session.replay.legal());
        let controls = Controls::new(board, &legal, Chosen::default(), true);
        let control = controls.at(Spot::Point(board.point("a1").unwrap()), false);
        assert_eq!(
            (control.role, control.name, &*control.value),
            (Role::Landing, "move", "hand-a1")
        );
    });
}

#[test]
fn a_sowing_moves_hole_by_hole_in_its_own_direction() {
    with_session(OWARE, "moves=d1", |session| {
        let svg = Diagram::playable(session, None)
            .animated(session)
            .render()
            .unwrap();
        // d1 is emptied, then e1 and f1 on the near row are sown, and f2 and e2 on the far one.
        assert!(
            svg.contains("[[274,130,0],[346,130,5],[418,130,5],[418,58,5],[346,58,5]]"),
            "{svg}"
        );
    });
}

#[test]
fn a_player_can_resign_or_agree_a_draw_and_nothing_follows() {
    for (file, played, outcome) in [
        (SHER_BAKAR, "resign", Outcome::Win(0)),
        (SHER_BAKAR, "b2-a1 resign", Outcome::Win(1)),
        (PANCHI, "draw", Outcome::Draw),
        (PACHISI, "resign", Outcome::Unfinished),
        (CHAUPAR, "resign", Outcome::Win(1)),
    ] {
        let game = game(file, &[]);
        let mut replay = Replay::new(&game, 0);
        replay.follow(&moves(played)).unwrap();
        assert_eq!(
            (replay.turn(), replay.tokens().join(" ")),
            (Turn::Over(outcome), played.to_owned())
        );
        assert!(replay.legal().is_empty() && replay.play("draw").is_err());
    }
}

#[test]
fn the_computer_takes_a_draw_unless_it_is_ahead() {
    let answer = |file, query| {
        with_session(file, query, |session| {
            session.play("draw");
            (session.is_declined, session.status())
        })
    };
    assert_eq!(answer(WARI, "human=1"), (false, "Drawn".to_owned()));
    let behind = "human=2&moves=b2-a1.c5-c4.a1-a2.c4-e4.e4-c4.c4-e4.e4-c4.c4-e4";
    assert_eq!(
        answer(SHER_BAKAR, behind),
        (true, "Goats to move".to_owned())
    );
}

#[test]
fn a_switch_that_makes_no_game_is_not_offered() {
    let ruleset = Ruleset::parse(PANCHI).unwrap();
    let all = ruleset
        .rule("captured-piece")
        .unwrap()
        .with_all_choices(Vec::new());
    let offered = switches::offered(&ruleset, &Variant::default(), "captured-piece");
    let makes_no_game = |value: &&toml::Value| {
        let variant = ruleset.switch(&Variant::default(), "captured-piece", (*value).clone());
        ruleset.game(&variant.unwrap()).is_err()
    };
    let broken = all.iter().filter(makes_no_game).collect_vec();
    assert!(!broken.is_empty() && broken.iter().all(|value| !offered.contains(value)));
    assert_eq!(offered.len(), all.len() - broken.len() - 1);
}

#[test]
fn a_game_is_named_by_its_reading_its_switches_and_its_move() {
    let ruleset = Ruleset::parse(SHER_BAKAR).unwrap();
    let link = Link::read(
        "reading=quoted&switch=first=hunters&moves=a.b.c&at=2",
        &ruleset,
    )
    .unwrap();
    let rules = link.rules_in_words(&ruleset);
    assert!(
        rules.starts_with("as quoted, with “") && rules.contains("” switched to “"),
        "{rules}"
    );
    assert_eq!(link.place_in_words(), "after move 2 of 3");
}

#[test]
fn a_sowing_game_draws_its_stores_if_it_has_any() {
    let sown =
        format!("{OWARE}\n[rules.sow-store]\nassumed = {{ value = true, why = \"A test.\" }}\n");
    for (file, stores) in [(WARI, 2), (OWARE, 0), (&sown, 2)] {
        with_session(file, "", |session| {
            let picture = Diagram::playable(session, None).render().unwrap();
            assert_eq!(picture.matches(r#"class="store""#).count(), stores);
        });
    }
}

#[test]
fn a_tally_of_captures_says_whose_pieces_they_are() {
    for (file, name, words) in [
        (SHER_BAKAR, "Tigers: goats captured", "0 goats captured"),
        (
            DRAUGHTS,
            "South: North’s pieces captured",
            "0 of North’s pieces captured",
        ),
    ] {
        with_session(file, "", |session| {
            let (names, scene) = (session.ruleset.names(), session.replay.scene());
            let trays = scene.trays.iter();
            let said = trays.map(|tray| (tray_name(names, tray), tray_in_words(names, tray)));
            let said = said.collect_vec();
            assert!(said.contains(&(name.into(), words.into())), "{said:?}");
        });
    }
}

#[test]
fn a_move_along_a_circle_is_drawn_along_it() {
    let pretwa = rulesets("evidence/rulesets/leaping").into_iter();
    let pretwa = pretwa
        .filter(|own| own.game_name() == "Pretwa")
        .collect_vec();
    let game = pretwa[0].game(&Variant::default()).unwrap();
    let mut bends = Vec::new();
    for seed in 0..3 {
        let link = Link::read(&format!("seed={seed}"), &pretwa[0]).unwrap();
        let mut session = PlaySession::resume(&pretwa[0], &game, link).unwrap();
        for _ in 0..12 {
            if session
                .replay
                .play_computer(Player::Random, far_off())
                .is_err()
            {
                break;
            }
            let picture = Diagram::playable(&session, None).render().unwrap();
            let arrows = picture.split(r#"class="last-move""#).nth(1).unwrap();
            let arrow = arrows.split(r#"<path d="M"#).nth(1).unwrap();
            bends.push(arrow.split('M').next().unwrap().matches('L').count());
        }
    }
    assert!(
        bends.contains(&1) && bends.iter().any(|&own| own > 8),
        "{bends:?}"
    );
}

#[test]
fn a_game_that_is_won_by_blocking_assumes_nothing_about_having_no_move() {
    let chess = include_str!("../../../tests/rulesets/chess.toml");
    let lines = chess.lines().filter(|line| !line.starts_with("stalemate"));
    let chess = lines.map(|line| format!("{line}\n")).join("");
    let blocking = chess.replace("\"checkmate\"", "\"blocking\"");
    assert!(Ruleset::parse(&chess).unwrap().entry("stalemate").is_some());
    let ruleset = Ruleset::parse(&blocking).unwrap();
    assert!(ruleset.entry("stalemate").is_none());
    assert!(ruleset.unnamed().all(|rule| rule.name != "stalemate"));
}
