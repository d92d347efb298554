//! Figures for a paper: one SVG that needs no other file, and the page that offers it with its caption.

mod lettering;

use askama::Template;

pub use lettering::{Face, Paragraph, cut, width};

use super::{Frame, Reply, download, picture};

/// A figure is measured in quarters of a millimetre, so this is the 160 mm of a page's text.
pub const WIDTH: f64 = 640.0;
/// 230 mm, which leaves a page room for the caption.
pub const HEIGHT: f64 = 920.0;
pub const MARGIN: f64 = 4.0;
/// Of its type: nearly 8 points.
pub const SIZE: f64 = 11.0;
const UNITS_IN_A_MM: f64 = 4.0;
const GUTTER: f64 = 18.0;
const LEADING: f64 = 1.25;

/// It grows downwards with each thing that is added.
#[derive(Template, Clone, Default)]
#[template(path = "print/figure.svg")]
pub struct Figure {
    pub title: String,
    /// Not drawn, since a paper sets it in its own type.
    pub caption: String,
    /// Where the very same figure will always be found, within the archive.
    pub address: String,
    /// The same, as it is cited.
    cited: String,
    width: f64,
    pub height: f64,
    /// Each with its corner.
    drawings: Vec<(f64, f64, String)>,
    signs: Vec<(f64, f64, String)>,
    lines: Vec<Line>,
}

#[derive(Clone)]
struct Line {
    x: f64,
    y: f64,
    size: f64,
    runs: Vec<(Face, String)>,
}

impl Figure {
    pub fn new(frame: &Frame, title: String, address: String, width: f64) -> Self {
        Self {
            title,
            cited: (frame.permanent(&address))
                .unwrap_or_else(|| format!("Within the archive at {address}")),
            address,
            width,
            height: MARGIN,
            ..Self::default()
        }
    }

    /// In the middle, beneath what is there.
    pub fn draw(&mut self, svg: String, (width, height): (f64, f64)) {
        let left = (self.width - width) / 2.0;
        self.drawings.push((left, self.height, svg));
        self.height += height + 2.0 * MARGIN;
    }

    pub fn column_width(&self, columns: usize) -> f64 {
        (self.width - 2.0 * MARGIN + GUTTER) / columns as f64 - GUTTER
    }

    /// Beneath what is there, in columns of about one length. A paragraph is never parted.
    pub fn set(&mut self, paragraphs: &[Paragraph], columns: usize, size: f64) {
        let room = self.column_width(columns);
        let mut set = Vec::new();
        let mut total = 0.0;
        for own in paragraphs {
            let lines = own.lines(room - own.indent, size);
            let height = (lines.len() as f64 * LEADING * size).max(own.least_height) + size / 4.0;
            set.push((own, lines, height, total + height / 2.0));
            total += height;
        }
        let mut bottoms = vec![self.height; columns];
        for (index, (own, lines, height, _)) in set.iter().enumerate() {
            // A heading goes where its first paragraph goes.
            let middle = set[(index + usize::from(own.is_heading)).min(set.len() - 1)].3;
            let column = ((middle / total * columns as f64) as usize).min(columns - 1);
            let left = MARGIN + column as f64 * (room + GUTTER);
            let is_spaced = own.is_heading && bottoms[column] > self.height;
            let top = bottoms[column] + if is_spaced { size / 2.0 } else { 0.0 };
            if !own.sign.is_empty() {
                self.signs.push((left, top, own.sign.clone()));
            }
            self.lines
                .extend(lines.iter().enumerate().map(|(line, runs)| Line {
                    x: left + own.indent,
                    y: top + size * (1.0 + line as f64 * LEADING),
                    size,
                    runs: runs.clone(),
                }));
            bottoms[column] = top + height;
        }
        self.height = bottoms.into_iter().fold(self.height, f64::max);
        self.height += if set.is_empty() { 0.0 } else { MARGIN };
    }

    /// As a file to save. `name` goes without its extension.
    pub fn file(&self, name: &str) -> Reply {
        download::file(
            "image/svg+xml",
            &format!("{name}.svg"),
            picture::file(self)?.into(),
        )
    }
}

/// What `print/page.html` shows, and any page that extends it.
pub struct Proof {
    pub figure: Figure,
    /// The address of its SVG.
    pub file: String,
    /// The words and address of the way back.
    pub back: (&'static str, String),
}

#[derive(Template)]
#[template(path = "print/page.html")]
pub struct Page {
    pub frame: Frame,
    pub proof: Proof,
}
