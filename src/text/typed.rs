//! Finds the diagrams and tables that are typed into a text, whose lines must stand in register.

/// Runs of whole lines, each with whether it is such a diagram.
pub fn blocks(text: &str) -> Vec<(&str, bool)> {
    let lines: Vec<(&str, bool)> = text
        .split_inclusive('\n')
        .map(|line| (line, is_drawn(line)))
        .collect();
    let (mut blocks, mut start, mut end) = (Vec::new(), 0, 0);
    for run in lines.chunk_by(|one, next| one.1 == next.1) {
        let from = end;
        end += run.iter().map(|(line, _)| line.len()).sum::<usize>();
        // One line has nothing to be in register with.
        if run[0].1 && run.len() > 1 {
            blocks.extend([(&text[start..from], false), (&text[from..end], true)]);
            start = end;
        }
    }
    blocks.push((&text[start..], false));
    blocks.retain(|(block, _)| !block.trim().is_empty());
    blocks
}

pub fn has_diagram(text: &str) -> bool {
    blocks(text).iter().any(|&(_, is_diagram)| is_diagram)
}

/// Short, and either without a word or spaced out in columns.
fn is_drawn(line: &str) -> bool {
    const LONGEST: usize = 100;
    let line = line.trim();
    let mut words = line.split(|letter: char| !letter.is_alphabetic());
    let is_word =
        |own: &str| own.chars().count() > 2 && own.chars().any(|letter| !"xXoO".contains(letter));
    // A bar at the end may only close a verse.
    let is_ruled = line.trim_end_matches('|').contains('|');
    !line.is_empty()
        && line.chars().count() <= LONGEST
        && (line.contains("   ") || line.contains('\t') || is_ruled || !words.any(is_word))
}

#[test]
fn a_typed_board_is_told_from_the_prose_around_it() {
    let board = "  A   B   C\n  o---o---o\n  | \\ | / |\n  xxx  o\n";
    let text =
        format!("The testers draw it thus:\n{board}Then they play.  It is long.\n12.\nThe end");
    assert_eq!(
        blocks(&text),
        [
            ("The testers draw it thus:\n", false),
            (board, true),
            ("Then they play.  It is long.\n12.\nThe end", false)
        ]
    );
    assert!(has_diagram("North   4 4 4\nSouth   4 0 4"));
    assert!(!has_diagram(
        "Tester 1900: 4;\nTester 1901: 5.\n\n\nSee above."
    ));
}
