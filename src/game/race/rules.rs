//! The rules of the race family.

use super::route;
use crate::game::board::BOARD;
use crate::game::dice::Kit;
use crate::game::rule::each;
use crate::game::tally::{beaten_words, count_words};
use crate::game::{ACTION_LIMIT, Kind, Need, Rule, Topic, Value, listed};

pub const RULES: &[Rule] = &[
    BOARD,
    Rule {
        name: "marks",
        title: "Marked squares",
        topic: Topic::Board,
        kind: Kind::Points {
            words: "Marks on {}",
            none: "No square is marked",
        },
        need: Need::Silent("[]"),
        help: "The squares that carry a mark. Other rules say what a mark does.",
    },
    Rule {
        name: "players",
        title: "Players",
        topic: Topic::Pieces,
        kind: Kind::Number {
            min: 2,
            max: 4,
            words: "{} players",
        },
        need: Need::Required,
        help: "How many sides race.",
    },
    Rule {
        name: "teams",
        title: "Partners",
        topic: Topic::Pieces,
        kind: Kind::Flag {
            yes: "Players who sit opposite are partners, and win together",
            no: "Each player plays alone",
        },
        need: Need::Silent("false"),
        help: "Needs four players: the first and third play against the second and fourth. Partners never capture each other.",
    },
    Rule {
        name: "pieces",
        title: "Pieces",
        topic: Topic::Pieces,
        kind: Kind::Number {
            min: 1,
            max: 16,
            words: "{} for each player",
        },
        need: Need::Required,
        help: "How many pieces each side has. See `start` for where they begin.",
    },
    Rule {
        name: "dice",
        title: "Dice",
        topic: Topic::Dice,
        kind: Kind::Other {
            example: "{ cowries = 7 }",
            words: |value| Ok(Kit::read(value)?.words()),
        },
        need: Need::Required,
        help: "What is thrown: { cowries = 7 }, { sticks = 4 }, or numbered dice such as { dice = 3, faces = [1, 2, 5, 6] }.",
    },
    Rule {
        name: "throw-values",
        title: "Value of a throw",
        topic: Topic::Dice,
        kind: Kind::Other {
            example: "\"count\" or [8, 1, 2, 3, 4]",
            words: value_words,
        },
        need: Need::Required,
        help: "For lots, \"count\" for the number face up, or a list of the values of none up, one up, two up and so on. For numbered dice, \"sum\" or \"each-die\".",
    },
    Rule {
        name: "lone-lot-values",
        title: "Value of a single lot",
        topic: Topic::Dice,
        kind: Kind::Other {
            example: "[4, 6, 14, 15]",
            words: lone_words,
        },
        need: Need::Silent("[]"),
        help: "For lots that are marked differently: what each is worth when it alone falls face up. This replaces the value for one up in `throw-values`.",
    },
    Rule {
        name: "lot-odds",
        title: "How the dice fall",
        topic: Topic::Dice,
        kind: Kind::Number {
            min: 1,
            max: 99,
            words: "Each falls face up {} times in 100",
        },
        need: Need::Convention {
            value: "50",
            why: "Real lots are uneven, and the ruleset records no odds.",
        },
        help: "The chance, in percent, that one lot shows the face that counts. Numbered dice are always fair.",
    },
    Rule {
        name: "zero-throw",
        title: "A throw of nothing",
        topic: Topic::Dice,
        kind: Kind::Choice(&[
            ("lose-turn", "The player loses the turn"),
            ("throw-again", "The player throws again"),
        ]),
        need: Need::Silent("lose-turn"),
        help: "What follows a throw whose value is 0.",
    },
    Rule {
        name: "extra-throws",
        title: "Throwing again",
        topic: Topic::Dice,
        kind: Kind::Numbers {
            min: 1,
            max: 100,
            words: "A throw of {} earns another",
            none: "No throw earns another",
        },
        need: Need::Silent("[]"),
        help: "The values after which the same player throws again.",
    },
    Rule {
        name: "doubles-throw-again",
        title: "Throwing again on doubles",
        topic: Topic::Dice,
        kind: Kind::Flag {
            yes: "A throw in which all the dice agree earns another",
            no: "Doubles earn no other throw",
        },
        need: Need::Silent("false"),
        help: "For two or more numbered dice.",
    },
    Rule {
        name: "extra-throw-squares",
        title: "Squares that earn a throw",
        topic: Topic::Dice,
        kind: Kind::Points {
            words: "Landing earns another throw on {}",
            none: "No square earns another throw",
        },
        need: Need::Silent("[]"),
        help: "They are drawn with a ring. However many are earned in one go, one throw is given, after the values in hand have been played.",
    },
    Rule {
        name: "capture-throws-again",
        title: "Throwing again after a capture",
        topic: Topic::Dice,
        kind: Kind::Flag {
            yes: "A capture earns another throw",
            no: "A capture earns no other throw",
        },
        need: Need::Silent("false"),
        help: "The throw is given after the values in hand have been played.",
    },
    Rule {
        name: "extra-throw-unused",
        title: "Throwing again without a move",
        topic: Topic::Dice,
        kind: Kind::Flag {
            yes: "The extra throw is given even when no piece moved",
            no: "The extra throw is given only when a piece moved",
        },
        need: Need::Silent("true"),
        help: "Whether a throw that could not be used still earns another.",
    },
    Rule {
        name: "bonus-throws",
        title: "Bonus step",
        topic: Topic::Dice,
        kind: Kind::Numbers {
            min: 1,
            max: 100,
            words: "A throw of {} also gives a separate move of 1",
            none: "No throw gives a bonus step",
        },
        need: Need::Silent("[]"),
        help: "The values that bring a move of 1 with them, which any piece may use. Other rules treat it as a throw of 1.",
    },
    Rule {
        name: "third-throw",
        title: "Three like throws running",
        topic: Topic::Dice,
        kind: Kind::Choice(&[
            ("counts", "They count like any others"),
            (
                "void",
                "The third of three equal throws running does not count",
            ),
            ("cancels", "Three equal throws running are all cancelled"),
            (
                "bonus-cancels",
                "Three throws running that each give a bonus step are all cancelled",
            ),
        ]),
        need: Need::Silent("counts"),
        help: "What a run of three in one turn costs. Throws that have already been played are not taken back.",
    },
    Rule {
        name: "start",
        title: "Starting squares",
        topic: Topic::Start,
        kind: Kind::Other {
            example: r#"[["a1", "b1"], ["h1", "g1"]]"#,
            words: route::start_words,
        },
        need: Need::Silent("hand"),
        help: "\"hand\" for pieces that start off the board; or for each side one square of its route for each piece; or \"home-row-ends\" for half at each end of the row where its route starts.",
    },
    Rule {
        name: "first",
        title: "First throw",
        topic: Topic::Start,
        kind: Kind::Number {
            min: 1,
            max: 4,
            words: "The player on route {} throws first",
        },
        need: Need::Convention {
            value: "1",
            why: "The ruleset records nothing on who begins.",
        },
        help: "Which side begins, counted from 1.",
    },
    Rule {
        name: "opening-throws",
        title: "Throw needed to begin",
        topic: Topic::Start,
        kind: Kind::Numbers {
            min: 1,
            max: 100,
            words: "A player moves nothing until they have thrown {}",
            none: "No special throw is needed to begin",
        },
        need: Need::Silent("[]"),
        help: "Each player needs one of these once, and then plays it.",
    },
    Rule {
        name: "first-move-throws",
        title: "A piece's first move",
        topic: Topic::Start,
        kind: Kind::Numbers {
            min: 1,
            max: 100,
            words: "A piece needs a throw of {} to leave its starting square",
            none: "A piece leaves its starting square on any throw",
        },
        need: Need::Silent("[]"),
        help: "For pieces that start on the board.",
    },
    Rule {
        name: "entry-throws",
        title: "Entering a piece",
        topic: Topic::Start,
        kind: Kind::Numbers {
            min: 1,
            max: 100,
            words: "A piece enters on a throw of {}",
            none: "A piece enters on any throw",
        },
        need: Need::Silent("[]"),
        help: "The values that bring a piece onto the board. [] means any.",
    },
    Rule {
        name: "entry-square",
        title: "Where a piece enters",
        topic: Topic::Start,
        kind: Kind::Choice(&[
            (
                "first",
                "On the first square of its route, whatever the throw",
            ),
            ("by-throw", "As many squares along its route as the throw"),
            ("none", "No piece ever enters"),
        ]),
        need: Need::Silent("none"),
        help: "Where an entering piece is put. Needed whenever a piece can be off the board and waiting.",
    },
    Rule {
        name: "forced-entry",
        title: "Duty to enter",
        topic: Topic::Start,
        kind: Kind::Numbers {
            min: 1,
            max: 100,
            words: "A move of {} must enter a piece, if one can enter",
            none: "No throw has to be used for entering",
        },
        need: Need::Silent("[]"),
        help: "The values that may move another piece only when none can enter.",
    },
    Rule {
        name: "entry-clearance",
        title: "Waiting to enter",
        topic: Topic::Start,
        kind: Kind::Other {
            example: "5",
            words: clearance_words,
        },
        need: Need::Silent("0"),
        help: "No piece enters while another of its side is on the first so many squares of the route. 0 means that none need wait.",
    },
    Rule {
        name: "routes",
        title: "Routes",
        topic: Topic::Movement,
        kind: Kind::Other {
            example: r#"[["a1", "a4", "h4"], ["c1", "c4", "h4"]]"#,
            words: route::words,
        },
        need: Need::Required,
        help: "For each side, the squares where its route starts, turns and ends; each lies on a line with the last, or touches it. Or \"winding\", for two sides that go along each row in turn from opposite edges, both the same way in any one row.",
    },
    Rule {
        name: "loop-direction",
        title: "Direction round the loop",
        topic: Topic::Movement,
        kind: Kind::Choice(&[
            ("as-routes", "As the routes are written"),
            ("opposite", "The players go round in opposite directions"),
            ("same", "The players go round in the same direction"),
            (
                "chosen",
                "Each player chooses a direction on first reaching the loop, and keeps to it",
            ),
        ]),
        need: Need::Silent("as-routes"),
        help: "Where routes pass one square twice, turns the other sides' loops to run with or against the first side's.",
    },
    Rule {
        name: "use-of-throws",
        title: "Using a throw",
        topic: Topic::Movement,
        kind: Kind::Choice(&[
            (
                "one-by-one",
                "Each throw moves one piece by its whole value, before the next throw",
            ),
            (
                "saved",
                "A player throws until a throw earns no other, then plays the values in any order, each whole",
            ),
        ]),
        need: Need::Convention {
            value: "one-by-one",
            why: "The ruleset records nothing on saving or splitting throws.",
        },
        help: "When and how throws become moves. After eight saved throws the player plays them, and then throws on.",
    },
    Rule {
        name: "pair-throws",
        title: "Two pieces moving together",
        topic: Topic::Movement,
        kind: Kind::Numbers {
            min: 1,
            max: 100,
            words: "With two of {} in hand, two pieces on one square may move twice that number together",
            none: "Two pieces never move as one",
        },
        need: Need::Silent("[]"),
        help: "The numbers whose doubles may move a pair. Both are used up. Needs \"each-die\" or saved throws to have any effect.",
    },
    Rule {
        name: "triple-throws",
        title: "Three pieces moving together",
        topic: Topic::Movement,
        kind: Kind::Numbers {
            min: 1,
            max: 100,
            words: "With three of {} in hand, three pieces on one square may move twice that number together",
            none: "Three pieces never move as one",
        },
        need: Need::Silent("[]"),
        help: "As `pair-throws`, for three pieces and three equal numbers.",
    },
    Rule {
        name: "must-move",
        title: "Duty to move",
        topic: Topic::Movement,
        kind: Kind::Flag {
            yes: "A player must use a throw if any piece can, and otherwise passes",
            no: "A player may decline to use a throw",
        },
        need: Need::Convention {
            value: "true",
            why: "The ruleset records no right to pass.",
        },
        help: "Whether a player may pass while a move is open.",
    },
    Rule {
        name: "share-squares",
        title: "A player's own pieces on one square",
        topic: Topic::Movement,
        kind: Kind::Flag {
            yes: "They may share a square",
            no: "They may not share a square",
        },
        need: Need::Required,
        help: "Whether a piece may land on another of its own side.",
    },
    Rule {
        name: "overtaking",
        title: "Passing other pieces",
        topic: Topic::Movement,
        kind: Kind::Flag {
            yes: "A piece may pass any other",
            no: "A piece may not pass an opponent's",
        },
        need: Need::Silent("true"),
        help: "Whether an opponent's piece bars the way.",
    },
    Rule {
        name: "blockades",
        title: "Blockades",
        topic: Topic::Movement,
        kind: Kind::Flag {
            yes: "Two pieces of one opponent on a square may not be passed",
            no: "Two pieces together bar nobody",
        },
        need: Need::Silent("false"),
        help: "Whether a pair bars the way. See `stack-capture` for landing on it.",
    },
    Rule {
        name: "capture-gate",
        title: "A gate opened by capturing",
        topic: Topic::Movement,
        kind: Kind::Other {
            example: "16",
            words: gate_words,
        },
        need: Need::Silent("0"),
        help: "No piece goes beyond this square of its route, counted from 1, until its player has captured. 0 means no gate.",
    },
    Rule {
        name: "trap-squares",
        title: "Squares that send a piece back",
        topic: Topic::Movement,
        kind: Kind::Points {
            words: "A piece must start again if it lands on {}",
            none: "No square sends a piece back",
        },
        need: Need::Silent("[]"),
        help: "Rivers, gaps and the like. The piece goes where a captured one would, or to the first square if captured pieces are out of the game.",
    },
    Rule {
        name: "finished-partner",
        title: "A partner who has finished",
        topic: Topic::Movement,
        kind: Kind::Choice(&[
            (
                "sits-out",
                "A player whose pieces are all home throws no more",
            ),
            (
                "throws-on",
                "A player whose pieces are all home goes on throwing, for the partner's pieces",
            ),
        ]),
        need: Need::Silent("sits-out"),
        help: "Matters only with `teams`.",
    },
    Rule {
        name: "capture",
        title: "Capture",
        topic: Topic::Capture,
        kind: Kind::Choice(&[
            ("landing", "Landing on an opponent's piece captures it"),
            ("none", "Nothing is captured, and opponents share squares"),
        ]),
        need: Need::Silent("none"),
        help: "Whether landing on an opponent takes the piece off the board.",
    },
    Rule {
        name: "captured-piece",
        title: "A captured piece",
        topic: Topic::Capture,
        kind: Kind::Choice(&[
            ("enters-again", "It leaves the board, and must enter again"),
            (
                "first-square",
                "It goes back to the first square of its route",
            ),
            ("out", "It is out of the game"),
        ]),
        need: Need::Silent("enters-again"),
        help: "Where a captured piece goes.",
    },
    Rule {
        name: "stack-capture",
        title: "Landing on several pieces",
        topic: Topic::Capture,
        kind: Kind::Choice(&[
            ("all", "All of them are captured"),
            (
                "protected",
                "Two or more pieces together cannot be landed on",
            ),
        ]),
        need: Need::Silent("all"),
        help: "What happens where an opponent has more than one piece on the square.",
    },
    Rule {
        name: "safe-marks",
        title: "Safe squares",
        topic: Topic::Capture,
        kind: Kind::Flag {
            yes: "A piece on a marked square cannot be captured",
            no: "No square is safe",
        },
        need: Need::Silent("false"),
        help: "Whether the squares of `marks` protect.",
    },
    Rule {
        name: "held-safe-square",
        title: "A safe square held by an opponent",
        topic: Topic::Capture,
        kind: Kind::Choice(&[
            ("closed", "No other player may land there"),
            ("shared", "Other players may share it"),
        ]),
        need: Need::Silent("closed"),
        help: "Matters only with safe squares.",
    },
    Rule {
        name: "finish",
        title: "End of the route",
        topic: Topic::End,
        kind: Kind::Choice(&[
            ("beyond", "A piece is home one step beyond the last square"),
            ("last-square", "A piece is home on reaching the last square"),
            (
                "round-again",
                "A piece goes on from the last square to the first, and is never home",
            ),
        ]),
        need: Need::Required,
        help: "Where a piece leaves the board.",
    },
    Rule {
        name: "exact-finish",
        title: "Exact throw to finish",
        topic: Topic::End,
        kind: Kind::Flag {
            yes: "A piece needs the exact throw to get home",
            no: "Any throw that is large enough gets a piece home",
        },
        need: Need::Silent("false"),
        help: "Whether a throw that is too large is useless to a piece.",
    },
    Rule {
        name: "last-step-throws",
        title: "The last step",
        topic: Topic::End,
        kind: Kind::Numbers {
            min: 1,
            max: 100,
            words: "A piece one step from home gets there with {}, and nothing else",
            none: "The last step is like any other",
        },
        need: Need::Silent("[]"),
        help: "For dice that have no 1, or games with a special throw for the last square.",
    },
    Rule {
        name: "win",
        title: "Winning",
        topic: Topic::End,
        kind: Kind::Choice(&[
            (
                "all-home",
                "The first player to bring every piece home wins",
            ),
            ("one-home", "The first player to bring one piece home wins"),
            ("capture", "A player wins by capturing the other's pieces"),
        ]),
        need: Need::Required,
        help: "How many pieces must finish. \"capture\" is for two players, and goes with `captured-piece = \"out\"` and `finish = \"round-again\"`.",
    },
    Rule {
        name: "beaten-at",
        title: "Beaten by captures",
        topic: Topic::End,
        kind: Kind::Other {
            example: "2",
            words: beaten_words,
        },
        need: Need::Silent("0"),
        help: "With `win = \"capture\"`: a player who is down to this many pieces has lost.",
    },
    ACTION_LIMIT,
];

fn values(value: &Value) -> Option<Vec<i64>> {
    each(value, |item| {
        item.as_integer().filter(|value| (0..=100).contains(value))
    })
}

fn value_words(value: &Value) -> Result<String, String> {
    let named = match value.as_str() {
        Some("count") => "A throw counts the lots that fall face up",
        Some("sum") => "A throw counts all the pips, as one move",
        Some("each-die") => "Each die gives a move of its own, for any piece",
        _ => {
            let values = values(value).filter(|values| !values.is_empty()).ok_or(
                "write \"count\", \"sum\", \"each-die\", or a list of values from 0 to 100 for no lots up, one up, two up and so on",
            )?;
            let table = values
                .iter()
                .enumerate()
                .map(|(up, value)| format!("{up} up counts {value}"));
            return Ok(listed(table, "and"));
        }
    };
    Ok(named.to_owned())
}

fn lone_words(value: &Value) -> Result<String, String> {
    match values(value) {
        None => Err("write a list with one value from 0 to 100 for each lot".to_owned()),
        Some(values) if values.is_empty() => Ok("The lots are all alike".to_owned()),
        Some(values) => Ok(format!(
            "A lot that alone falls face up counts its own value: {}",
            listed(values, "or")
        )),
    }
}

fn clearance_words(value: &Value) -> Result<String, String> {
    count_words(
        value,
        "A piece need not wait for another to move on",
        "No piece enters while another of its side is on the first {} squares",
    )
}

fn gate_words(value: &Value) -> Result<String, String> {
    count_words(
        value,
        "The whole route is open from the start",
        "No piece goes beyond square {} of its route until its player has captured",
    )
}
