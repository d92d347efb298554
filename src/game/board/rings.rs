//! A round board of squares, as in Byzantine chess.

use std::f32::consts::{FRAC_PI_2, TAU};

use itertools::iproduct;

use super::Point;
use super::sketch::Sketch;

/// Its points are numbered ring by ring from the innermost, and then come the citadels in the middle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rings {
    pub rings: u8,
    pub sectors: u8,
    #[serde(default)]
    pub citadels: u8,
}

/// The least and greatest radius of a square, and the angles between which it lies.
pub type Outline = ([f32; 2], [f32; 2]);

impl Rings {
    /// The radius of the empty middle, at which the innermost squares are about as wide as they are deep.
    fn hole(self) -> f32 {
        (f32::from(self.sectors) / TAU - 0.5).max(if self.citadels > 1 { 1.6 } else { 0.8 })
    }

    /// Sectors go anticlockwise from the bottom, on which the first citadel is centred.
    pub fn outline(self, point: Point) -> Outline {
        let (ring, sector) = (point / self.sectors, point % self.sectors);
        let (inner, outer, share, from) = if ring < self.rings {
            let inner = self.hole() + f32::from(ring);
            (inner, inner + 1.0, self.sectors, f32::from(sector))
        } else {
            (0.0, self.hole(), self.citadels, f32::from(sector) - 0.5)
        };
        (
            [inner, outer],
            [from, from + 1.0].map(|turn| TAU * turn / f32::from(share) - FRAC_PI_2),
        )
    }

    /// Where the middle of a square lies from that of the board.
    pub fn offset(self, point: Point) -> (f32, f32) {
        let ([inner, outer], [from, to]) = self.outline(point);
        let radius = if inner == 0.0 && self.citadels == 1 {
            0.0
        } else {
            inner.midpoint(outer)
        };
        let angle = from.midpoint(to);
        (radius * angle.cos(), radius * angle.sin())
    }

    /// Each point with its ring and sector. A citadel is in ring -1, once for each sector that it borders.
    pub fn cells(self) -> impl Iterator<Item = (Point, (i16, i16))> {
        let (sectors, citadels) = (i16::from(self.sectors), i16::from(self.citadels));
        iproduct!(-citadels.min(1)..i16::from(self.rings), 0..sectors).map(move |(ring, sector)| {
            let point = match ring {
                -1 => {
                    i16::from(self.rings) * sectors
                        + ((2 * sector + 1) * citadels + sectors) / (2 * sectors) % citadels
                }
                _ => ring * sectors + sector,
            };
            (point as Point, (ring, sector))
        })
    }

    pub(super) fn draw(self, sketch: &mut Sketch) -> Result<(), String> {
        let Rings {
            rings,
            sectors,
            citadels,
        } = self;
        let count = usize::from(rings) * usize::from(sectors) + usize::from(citadels);
        if !(1..=14).contains(&rings) || sectors < 6 || citadels > 4 || count > super::MAX_POINTS {
            return Err("a round board has 1 to 14 rings, at least 6 sectors, up to 4 citadels and at most 255 squares".to_owned());
        }
        let middle = |point| self.offset(point);
        for point in 0..count as Point {
            let ring = point / sectors;
            let letter = if ring < rings {
                char::from(b'a' + ring)
            } else {
                'o'
            };
            sketch.named_point(&format!("{letter}{}", point % sectors + 1), middle(point))?;
        }
        for ring in 0..rings {
            sketch.line((0..=sectors).map(|sector| middle(ring * sectors + sector % sectors)))?;
        }
        (0..sectors).try_for_each(|sector| {
            sketch.line((0..rings).map(|ring| middle(ring * sectors + sector)))
        })
    }
}
