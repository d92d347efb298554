use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::rule::read_value;

fn board(text: &str) -> Result<Board, String> {
    Board::from_value(&read_value(text))
}

/// The point beyond `over`, seen from `from`.
fn beyond<'a>(board: &'a Board, from: &str, over: &str) -> Option<&'a str> {
    let rays = &board.rays()[usize::from(board.require(from).unwrap())];
    let ray = rays
        .iter()
        .find(|ray| board.name(ray.next) == over)
        .unwrap();
    ray.beyond.map(|point| board.name(point))
}

#[test]
fn each_shape_has_its_known_points_and_links() {
    let cases = [
        (r#""grid", columns = 3, rows = 3, diagonals = true"#, 9, 16),
        (r#""alquerque", columns = 5, rows = 5"#, 25, 56),
        (
            r#""alquerque", columns = 5, rows = 5, triangles = ["top", "bottom", "left", "right"]"#,
            49,
            96,
        ),
        (
            r#""alquerque", columns = 5, rows = 5, diamonds = ["top"]"#,
            29,
            64,
        ),
        (r#""cross", width = 3, arm = 2"#, 33, 52),
        (r#""cross", width = 3, arm = 2, diagonals = true"#, 33, 72),
        (r#""squares", count = 3"#, 24, 32),
        (r#""squares", count = 3, diagonals = true"#, 24, 40),
        (
            r#""squares", count = 3, corners = 2, centre = true"#,
            25,
            40,
        ),
        (r#""lozenges", count = 8"#, 25, 54),
        (r#""triangle", rays = 3, rungs = 3"#, 10, 15),
        (r#""triangle", rays = 4, rungs = 4, wings = 3"#, 23, 38),
        (r#""wheel", rings = 3, spokes = 6"#, 19, 36),
        (r#""wheel", rings = 2, spokes = 5, centre = false"#, 10, 15),
        (r#""star", tips = 5"#, 10, 15),
        (
            r#""grid", columns = 2, rows = 2, extra-lines = [["a1", "b2"]]"#,
            4,
            5,
        ),
    ];
    for (shape, points, links) in cases {
        let board = board(&format!("{{ shape = {shape} }}")).unwrap();
        assert_eq!(
            (board.places.len(), board.rays().concat().len() / 2),
            (points, links),
            "{shape}"
        );
    }
}

#[test]
fn lines_run_straight_on_into_an_attached_triangle() {
    let board =
        board(r#"{ shape = "alquerque", columns = 5, rows = 5, triangles = ["bottom"] }"#).unwrap();
    assert_eq!(beyond(&board, "b4", "c3"), Some("d2"));
    assert_eq!(beyond(&board, "c2", "c3"), Some("c4"));
    assert_eq!(beyond(&board, "b2", "a1"), None);
}

#[test]
fn lines_of_a_wheel_cross_the_centre_and_go_round() {
    let board = board(r#"{ shape = "wheel", rings = 2, spokes = 6 }"#).unwrap();
    assert_eq!(beyond(&board, "a1", "o"), Some("a4"));
    assert_eq!(beyond(&board, "b5", "b6"), Some("b1"));
    assert_eq!(
        board.opposite(board.require("b2").unwrap()),
        board.point("b5")
    );
}

#[test]
fn a_board_that_cannot_be_drawn_says_why() {
    let cases = [
        (
            r#""alquerque", columns = 4, rows = 5, triangles = ["top"]"#,
            "none is in its middle",
        ),
        (
            r#""alquerque", columns = 5, rows = 5, triangles = ["top"], diamonds = ["top"]"#,
            "only one",
        ),
        (r#""grid", columns = 200, rows = 200"#, "at most 255 points"),
        (
            r#""grid", columns = 2, rows = 2, extra-lines = [["a1", "z9"]]"#,
            "\"z9\"",
        ),
        (r#""star", tips = 4"#, "at least 5"),
        (r#""wheel", rings = 1, spoke = 4"#, "spoke"),
    ];
    for (shape, cause) in cases {
        let error = board(&format!("{{ shape = {shape} }}")).unwrap_err();
        assert!(error.contains(cause), "{shape}: {error}");
    }
}

#[test]
fn a_board_may_have_as_many_points_as_are_allowed_but_not_endless_lines() {
    let largest = board(r#"{ shape = "alquerque", columns = 15, rows = 17 }"#).unwrap();
    assert_eq!(largest.places.len(), MAX_POINTS);
    for (shape, line) in [
        (r#""track", paths"#, r#"["a1", "a250"],"#),
        (
            r#""grid", columns = 2, rows = 2, extra-lines"#,
            r#"["a1", "b2"],"#,
        ),
    ] {
        let error = board(&format!("{{ shape = {shape} = [{}] }}", line.repeat(3000))).unwrap_err();
        assert!(
            error.contains("at most 5000 points on its lines"),
            "{error}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_sizes_give_an_error_or_distinctly_named_points(
        [a, b, c] in prop::array::uniform3(prop_oneof![4 => 0..8u8, 1 => Just(255u8)])
    ) {
        for shape in [
            format!(r#""alquerque", columns = {a}, rows = {b}, triangles = ["left", "top"]"#),
            format!(r#""cross", width = {}, arm = {}, diagonals = true"#, a.max(1), b),
            format!(r#""squares", count = {a}, corners = {b}, centre = true"#),
            format!(r#""lozenges", count = {a}"#),
            format!(r#""triangle", rays = {a}, rungs = {b}, wings = {c}"#),
            format!(r#""wheel", rings = {a}, spokes = {b}"#),
            format!(r#""star", tips = {a}"#),
        ] {
            if let Ok(board) = board(&format!("{{ shape = {shape} }}")) {
                prop_assert!(board.points().all(|point| board.point(board.name(point)) == Some(point)), "{}", shape);
            }
        }
    }
}
