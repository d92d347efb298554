//! For each rule of the two founding games, a position that shows it, and that fails when the rule is switched.

use Claim::{Chance, Holds, Only, Open, Refused, Stands};

use super::{PANCHI, SHER_BAKAR, game, moves};
use crate::game::Outcome::{Unfinished, Win};
use crate::game::Turn::{self, Choice, Over};
use crate::game::{AnyGame, Spot};
use crate::play::Replay;
use crate::ruleset::Ruleset;

#[derive(Debug)]
enum Claim {
    Open(&'static str),
    Only(&'static str),
    /// And the refusal names the rule.
    Refused(&'static str),
    Stands(Turn),
    /// A point, or the first side's hand, holds so many pieces.
    Holds(&'static str, u32),
    Chance(&'static str, f64),
}

/// The set-up and the moves, what is then true, and the switches that make it false. The first names the rule.
type Case = (
    &'static [&'static str],
    &'static str,
    Claim,
    &'static [&'static str],
);

impl Claim {
    fn holds(&self, game: &AnyGame, played: &str, rule: &str) -> bool {
        let mut replay = Replay::new(game, 0);
        if replay.follow(&moves(played)).is_err() {
            return false;
        }
        match *self {
            Open(token) => replay.play(token).is_ok(),
            Only(token) => replay
                .legal()
                .iter()
                .map(|legal| &legal.notation)
                .eq([token]),
            Refused(token) => replay
                .play(token)
                .is_err_and(|refusal| refusal.rules.contains(&rule)),
            Stands(turn) => replay.turn() == turn,
            Holds(place, count) => {
                let (scene, spot) = (replay.scene(), Spot::named(place, replay.board(), 0));
                let stacks = scene
                    .stacks
                    .iter()
                    .map(|stack| (Spot::Point(stack.point), stack.count));
                let all = stacks.chain(scene.trays.iter().map(|tray| (tray.spot, tray.count)));
                all.filter(|(at, _)| Some(*at) == spot)
                    .map(|(_, count)| count)
                    .sum::<u32>()
                    == count
            }
            Chance(throw, odds) => replay
                .legal()
                .iter()
                .any(|legal| legal.notation == throw && legal.probability == Some(odds)),
        }
    }
}

fn check(file: &str, cases: &[Case]) {
    let rule_of = |switches: &[&'static str]| switches[0].split('=').next().unwrap();
    for (set_up, played, claim, switches) in cases {
        let rule = rule_of(switches);
        assert!(
            claim.holds(&game(file, set_up), played, rule),
            "{rule}: {claim:?} after {played}"
        );
        let switched = game(file, &[*set_up, *switches].concat());
        assert!(
            !claim.holds(&switched, played, rule),
            "{claim:?} survives {switches:?}"
        );
    }
    let ruleset = Ruleset::parse(file).unwrap();
    let names = ruleset.entries().iter().map(|entry| entry.name.as_str());
    let left: Vec<&str> = names
        .filter(|name| !cases.iter().any(|case| rule_of(case.3) == *name))
        .collect();
    assert!(left.is_empty(), "no position test for {left:?}");
}

/// With c4-c3 the goats block the tiger on a1, and the other is free.
const ONE_TO_BLOCK: &[&str] = &[
    "hunter-start=['a1','e5']",
    "prey=7",
    "prey-start=['b1','a2','b2','c1','a3','c4','e1']",
    "start-stacks=[]",
    "smallest-stack=[]",
];
/// With c4-c3 the goats block both tigers.
const BOTH_TO_BLOCK: &[&str] = &[
    "hunter-start=['a1','e5']",
    "prey=11",
    "prey-start=['b1','a2','b2','c1','a3','d5','e4','d4','c5','e3','c4']",
    "start-stacks=[]",
    "smallest-stack=[]",
];
/// One goat in a corner, and three tigers about to shut it in.
const LAST_GOAT: &[&str] = &[
    "hunters=3",
    "hunter-start=['b1','a2','c3']",
    "prey=1",
    "prey-start=['a1']",
    "start-stacks=[]",
    "smallest-stack=[]",
    "first=hunters",
];

#[rustfmt::skip]
const SHER_BAKAR_CASES: &[Case] = &[
    (&[], "", Open("b2-a1"), &["board={shape='grid',columns=5,rows=5}"]),
    (&[], "", Holds("c3", 0), &["hunters=3", "hunter-start=['c1','c5','c3']"]),
    (&[], "", Holds("b4", 4), &["prey=20", "start-stacks=[5,5,5,5]"]),
    (&[], "", Holds("c1", 1), &["hunter-start=['a3','e3']"]),
    (&[], "", Holds("d2", 5), &["prey-start=['b2','c3','d4','b4']"]),
    (&[], "", Holds("b2", 5), &["start-stacks=[6,5,5,3]"]),
    (&[], "", Holds("d2", 5), &["smallest-stack=['d2']"]),
    (&[], "", Stands(Choice(1)), &["first=hunters"]),
    (&[], "", Open("b2-c3"), &["step=orthogonal"]),
    (&[], "b2-a1 c5-d5", Refused("b2-a1"), &["stacking=anywhere"]),
    (&[], "b2-a1 c5-d5", Open("a1-b2"), &["restacking=false"]),
    (&["start-stacks=[1,6,6,6]", "smallest-stack=[]"], "b2-a1", Open("c1-b2"), &["hunters-on-prey-start=false"]),
    (&[], "b2-a1 c1-e3", Holds("d2", 4), &["capture=none"]),
    (&[], "b2-a1 c1-e3", Holds("d2", 4), &["stack-capture=all"]),
    (&[], "b2-a1", Open("c1-c2"), &["forced-capture=true"]),
    (&[], "b2-a1 c1-e3", Stands(Choice(0)), &["chained-captures=false"]),
    (&[], "b2-a1 c1-e3", Open("e3-c1"), &["hop-back=false"]),
    (&[], "b2-a1 c1-e3", Open("stop"), &["stop-chain=false"]),
    (&[], "b2-a1 c1-e3 stop", Stands(Choice(1)), &["hunters-win=1"]),
    (BOTH_TO_BLOCK, "c4-c3", Stands(Over(Win(1))), &["blocked-hunters=pass"]),
    (ONE_TO_BLOCK, "c4-c3 e5-d5 e1-e2", Stands(Over(Win(0))), &["second-block=any-time"]),
    (ONE_TO_BLOCK, "c4-c3 e5-d5 e1-e2", Stands(Over(Win(0))), &["failed-block=draw"]),
    (ONE_TO_BLOCK, "c4-c3 e5-d5 e1-e2", Stands(Over(Win(0))), &["failed-block=no-win"]),
    (ONE_TO_BLOCK, "c4-c3 e5-d5 c3-d3", Stands(Choice(0)), &["freed-block=stands"]),
    (LAST_GOAT, "c3-b2", Open("pass"), &["blocked-prey=lose"]),
    (&["action-limit=2"], "b2-a1 c1-c2", Stands(Over(Unfinished)), &["action-limit=3"]),
];

/// Red's first piece goes all the way round, and stands on f11 with Red to throw.
const RED_ON_LAST_SQUARE: &str = "t5 hand-a1 t7 a1-f3 t7 f3-b6 t7 b6-a12 t7 a12-d16 t7 d16-k16 t7 k16-k9 t7 k9-g6 t5 g6-f10 t1 f10-f11";
const RED_ONE_HOME: &str = "t5 hand-a1 t7 a1-f3 t7 f3-b6 t7 b6-a12 t7 a12-d16 t7 d16-k16 t7 k16-k9 t7 k9-g6 t5 g6-f10 t2 f10-off";
const RED_OVERSHOOTS: &str =
    "t5 hand-a1 t7 a1-f3 t7 f3-b6 t7 b6-a12 t7 a12-d16 t7 d16-k16 t7 k16-k9 t7 k9-g6 t5 g6-f10 t3";
/// Red stands on f2, and Black has thrown the 6 that lands there.
const BLACK_TO_CAPTURE: &str = "t1 hand-a1 t6 a1-f2 t1 hand-k1 t6";
const BLACK_CAPTURED: &str = "t1 hand-a1 t6 a1-f2 t1 hand-k1 t6 k1-f2";
/// Red stands on the marked f1, and Black has thrown the 5 that lands there.
const RED_SAFE: &str = "t1 hand-a1 t5 a1-f1 t0 pass t1 hand-k1 t5";
const THREE_ROUTES: &str = "routes=[['a1','f1','f6','a6','a16','k16','k6','f6','f11'],['k1','f1','f6','k6','k16','a16','a6','f6','f11'],['f1','f6','k6','k16','a16','a6','f6','f11']]";

#[rustfmt::skip]
const PANCHI_CASES: &[Case] = &[
    (&[], RED_SAFE, Holds("f1", 1), &["routes=[['f1','f6','a6','a16','k16','k6','f6','f11'],['k1','f1','f6','k6','k16','a16','a6','f6','f11']]"]),
    (&["marks=[]"], "t1 hand-a1 t1", Open("a1-b1"), &["board={shape='track',paths=[['a1','a6'],['a6','k6','k16','a16','a6'],['k1','k6']]}", "routes=[['a1','a6'],['k1','k6']]", "loop-direction=as-routes"]),
    (&[], BLACK_TO_CAPTURE, Open("k1-f2"), &["marks=['f2']"]),
    (&[], "t2 pass t2 pass", Stands(Turn::Chance(0)), &["players=3", THREE_ROUTES]),
    (&[], "", Holds("hand", 5), &["pieces=4"]),
    (&[], "", Open("t7"), &["dice={cowries=6}"]),
    (&[], "t1 hand-a1 t3", Open("a1-d1"), &["throw-values=[0,1,2,4,3,5,6,7]"]),
    (&[], "", Chance("t7", 1.0 / 128.0), &["lot-odds=40"]),
    (&[], "t0 pass", Stands(Turn::Chance(1)), &["zero-throw=throw-again"]),
    (&[], "t1 hand-a1 t7 a1-f3", Stands(Turn::Chance(0)), &["extra-throws=[1,5]"]),
    (&[], "t7 pass", Stands(Turn::Chance(0)), &["extra-throw-unused=false"]),
    (&[], "", Stands(Turn::Chance(0)), &["first=2"]),
    (&[], "t7", Refused("hand-a1"), &["entry-throws=[1,5,7]"]),
    (&[], "t5", Open("hand-a1"), &["entry-square=by-throw"]),
    (&[], "t0 pass t1 hand-k1 t7 k1-f3 t4", Open("f3-g6"), &["loop-direction=same"]),
    (&[], "t1", Only("hand-a1"), &["must-move=false"]),
    (&[], "t1 hand-a1 t1", Open("hand-a1"), &["share-squares=false"]),
    (&[], "t1 hand-a1 t6 a1-f2 t1 hand-k1 t7", Open("k1-f3"), &["overtaking=false"]),
    (&[], BLACK_CAPTURED, Holds("f2", 1), &["capture=none"]),
    (&[], BLACK_CAPTURED, Holds("hand", 5), &["captured-piece=first-square"]),
    (&[], "t1 hand-a1 t1 hand-a1 t6 a1-f2 t0 pass t6 a1-f2 t1 hand-k1 t6 k1-f2", Holds("hand", 5), &["stack-capture=protected"]),
    (&[], RED_SAFE, Refused("k1-f1"), &["safe-marks=false"]),
    (&[], RED_SAFE, Refused("k1-f1"), &["held-safe-square=shared"]),
    (&[], RED_ON_LAST_SQUARE, Holds("f11", 1), &["finish=last-square"]),
    (&[], RED_OVERSHOOTS, Refused("f10-off"), &["exact-finish=false"]),
    (&[], RED_ONE_HOME, Stands(Turn::Chance(1)), &["win=one-home"]),
    (&["action-limit=1"], "t2 pass", Stands(Over(Unfinished)), &["action-limit=2"]),
    (&[], "t1", Open("hand-a1"), &["use-of-throws=saved"]),
];

#[test]
fn each_rule_of_sher_bakar_decides_a_position() {
    check(SHER_BAKAR, SHER_BAKAR_CASES);
}

#[test]
fn each_rule_of_panchi_decides_a_position() {
    check(PANCHI, PANCHI_CASES);
}

#[test]
fn a_block_that_came_too_late_does_not_win_when_failing_costs_only_the_win() {
    let set_up = [
        BOTH_TO_BLOCK,
        &[
            "failed-block=no-win",
            "prey-start=['b1','a2','b2','c1','a3','d5','e2','d4','c5','e1','c4']",
            "capture=none",
        ],
    ]
    .concat();
    let game = game(SHER_BAKAR, &set_up);
    let mut replay = Replay::new(&game, 0);
    replay
        .follow(&moves(
            "c4-c3 e5-e4 c3-c2 e4-e5 e2-e3 e5-e4 c2-c3 e4-e5 e3-e4",
        ))
        .unwrap();
    assert_eq!(replay.turn(), Choice(0));
    assert_eq!(replay.legal()[0].notation, "pass");
}

#[test]
fn a_piece_on_the_junction_goes_on_by_its_place_on_the_route() {
    let game = game(PANCHI, &[]);
    let mut replay = Replay::new(&game, 0);
    let round =
        "t5 hand-a1 t7 a1-f3 t7 f3-b6 t7 b6-a12 t7 a12-d16 t7 d16-k16 t7 k16-k9 t7 k9-g6 t1 g6-f6";
    replay
        .follow(&moves(&format!("{round} t1 hand-a1 t5 a1-f1 t5 f1-f6 t2")))
        .unwrap();
    let open: Vec<String> = replay
        .legal()
        .into_iter()
        .map(|legal| legal.notation)
        .collect();
    assert_eq!(open, ["f6-f8", "f6-d6"]);
}
