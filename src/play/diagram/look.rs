//! How each side's pieces look. They differ in pattern too, so that colour is never needed.

use crate::game::Side;
use crate::rule::Names;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Look {
    pub fill: &'static str,
    /// For what is written or drawn on the piece.
    pub ink: &'static str,
    /// For a route or a row on the board, where a pale fill would not show.
    pub line: &'static str,
    /// The dashes of the ring on a piece, and of its route.
    pub dashes: Option<&'static str>,
}

/// Name, fill, ink and line.
const COLOURS: [[&str; 4]; 6] = [
    ["red", "#b23c22", "#fff7e6", "#b23c22"],
    ["white", "#fffaf0", "#2b2419", "#6b6454"],
    ["green", "#2f6b45", "#fff7e6", "#2f6b45"],
    ["yellow", "#e8b730", "#2b2419", "#8f6a00"],
    ["black", "#2b2724", "#fff7e6", "#2b2724"],
    ["blue", "#2b5d94", "#fff7e6", "#2b5d94"],
];
const DASHES: [Option<&str>; 4] = [Some("none"), None, Some("7 4"), Some("1 4")];

impl Look {
    /// A small piece around the origin, for a key.
    pub fn sign(&self) -> String {
        let Look { fill, ink, .. } = self;
        let ring = self.dashes.map(|dashes| {
            format!(r#"<circle r="14" fill="none" stroke="{ink}" stroke-width="3.5" stroke-dasharray="{dashes}"/>"#)
        });
        format!(
            r##"<g transform="scale(0.32)"><circle r="20" fill="{fill}" stroke="#2b2419" stroke-width="2.5"/>{}</g>"##,
            ring.unwrap_or_default()
        )
    }

    /// A side that is named after a colour has it. The others take those that are left.
    pub fn of(names: &Names, side: Side) -> Look {
        let named = |side| {
            COLOURS
                .iter()
                .find(|[colour, ..]| names.side(side).eq_ignore_ascii_case(colour))
        };
        let sides = 0..Side::try_from(names.0.len()).unwrap_or(Side::MAX);
        let left = COLOURS
            .iter()
            .filter(|&colour| !sides.clone().any(|other| named(other) == Some(colour)));
        let unnamed_before = (0..side).filter(|&other| named(other).is_none()).count();
        let [_, fill, ink, line] = *named(side)
            .or_else(|| left.cycle().nth(unnamed_before))
            .unwrap_or(&COLOURS[0]);
        Look {
            fill,
            ink,
            line,
            dashes: DASHES[usize::from(side) % DASHES.len()],
        }
    }
}
