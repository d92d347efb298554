//! The sign for some records. Its shape says what its colour says, and it is hollow where the place is derived.

use askama::Template;
use itertools::Itertools;

use super::brief;

/// Each kind's colour in a saved figure, and the corners of its shape around a circle of radius 1. A disc has none.
const KINDS: [(&str, &[[f64; 2]]); 12] = [
    ("#8f2d1c", &[]),
    (
        "#0b62a4",
        &[[-0.95, -0.95], [0.95, -0.95], [0.95, 0.95], [-0.95, 0.95]],
    ),
    ("#b8480a", &[[0.0, -1.5], [1.35, 0.9], [-1.35, 0.9]]),
    (
        "#00745a",
        &[[0.0, -1.3], [1.3, 0.0], [0.0, 1.3], [-1.3, 0.0]],
    ),
    ("#8e3f85", &[[0.0, 1.5], [1.35, -0.9], [-1.35, -0.9]]),
    (
        "#755f00",
        &[
            [-1.15, -1.1],
            [0.0, -0.7],
            [1.15, -1.1],
            [1.15, 1.1],
            [0.0, 0.7],
            [-1.15, 1.1],
        ],
    ),
    (
        "#333333",
        &[
            [-0.55, -1.15],
            [0.55, -1.15],
            [0.55, -0.55],
            [1.15, -0.55],
            [1.15, 0.55],
            [0.55, 0.55],
            [0.55, 1.15],
            [-0.55, 1.15],
            [-0.55, 0.55],
            [-1.15, 0.55],
            [-1.15, -0.55],
            [-0.55, -0.55],
        ],
    ),
    ("#6f6f6f", &[]),
    ("#a3234f", &[[1.5, 0.0], [-0.9, 1.35], [-0.9, -1.35]]),
    ("#4a44b5", &[[-1.5, 0.0], [0.9, 1.35], [0.9, -1.35]]),
    (
        "#3f6f0c",
        &[[-0.6, -1.3], [0.6, -1.3], [0.6, 1.3], [-0.6, 1.3]],
    ),
    (
        "#006d7d",
        &[[-1.3, -0.6], [1.3, -0.6], [1.3, 0.6], [-1.3, 0.6]],
    ),
];

#[derive(Template, Clone, Copy)]
#[template(path = "atlas/symbol.svg")]
pub struct Symbol {
    /// `PLAIN`, one of `VALUES`, `OTHER` or `SILENT`.
    pub kind: usize,
    pub is_hollow: bool,
    /// Written in it, if more than one.
    pub count: usize,
    pub radius: f64,
    pub x: f64,
    pub y: f64,
}

impl askama::filters::HtmlSafe for Symbol {}

impl Symbol {
    pub const PLAIN: usize = 0;
    /// For the values of a rule, the commonest first.
    pub const VALUES: [usize; 9] = [1, 2, 3, 4, 5, 8, 9, 10, 11];
    pub const OTHER: usize = 6;
    pub const SILENT: usize = 7;
    pub const KINDS: usize = KINDS.len();

    pub fn new(kind: usize, is_hollow: bool, count: usize) -> Self {
        let radius = match count {
            0 | 1 => 5.5,
            _ => 8.5 + 2.0 * f64::from(count.ilog10().min(4)),
        };
        Self {
            kind,
            is_hollow,
            count,
            radius,
            x: 0.0,
            y: 0.0,
        }
    }

    pub fn at(self, (x, y): (f64, f64)) -> Self {
        Self { x, y, ..self }
    }

    pub fn colour(&self) -> &'static str {
        KINDS[self.kind].0
    }

    /// How far it reaches from its middle.
    pub fn reach(&self) -> f64 {
        self.radius
            * if KINDS[self.kind].1.is_empty() {
                1.0
            } else {
                1.25
            }
            + 1.0
    }

    fn corners(&self) -> String {
        let corner = |[x, y]: &[f64; 2]| {
            let (x, y) = (self.x + x * self.radius, self.y + y * self.radius);
            format!("{},{}", brief(&x), brief(&y))
        };
        KINDS[self.kind].1.iter().map(corner).join(" ")
    }

    /// For the map's script: the corners of every kind, with bars between kinds.
    pub fn shapes() -> String {
        let unit = |kind| Self {
            radius: 1.0,
            ..Self::new(kind, false, 1)
        };
        (0..Self::KINDS).map(|kind| unit(kind).corners()).join("|")
    }
}
