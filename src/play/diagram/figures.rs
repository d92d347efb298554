//! What tells one kind of piece from another, and the key to them. The drawings are paths, so they need no font.

use super::canvas::{At, Canvas};
use crate::game::Figure;
use crate::rule::{Names, Picture, PieceKind, capitalised};

/// Drawn on a disc of radius 26.
#[derive(Clone, Default)]
pub struct Face {
    pub picture: Option<&'static str>,
    pub letter: Option<String>,
    /// In degrees clockwise from up.
    pub heading: Option<i32>,
}

/// Names each face below the board.
#[derive(Default)]
pub struct Key {
    pub entries: Vec<(At, Face, String)>,
    pub size: i32,
    pub height: i32,
}

impl Face {
    fn of(kind: &PieceKind) -> Face {
        Face {
            picture: kind.picture.and_then(path),
            letter: kind.letter.clone(),
            heading: None,
        }
    }

    /// `None` in a game whose pieces are all plain.
    pub fn on(figure: &Figure, canvas: &Canvas, names: &Names) -> Option<Face> {
        let (from, kind) = (
            canvas.at(figure.point),
            names.kinds().get(usize::from(figure.kind))?,
        );
        let heading = figure.heading.map(|ahead| {
            let to = canvas.at(ahead);
            ((to.x - from.x) as f32)
                .atan2((from.y - to.y) as f32)
                .to_degrees()
                .round() as i32
        });
        has_faces(names).then(|| Face {
            heading,
            ..Face::of(kind)
        })
    }
}

fn has_faces(names: &Names) -> bool {
    names
        .kinds()
        .iter()
        .any(|kind| kind.picture != Some(Picture::Plain) || kind.letter.is_some())
}

impl Key {
    pub fn of(names: &Names, canvas: &Canvas) -> Key {
        let kinds = if has_faces(names) { names.kinds() } else { &[] };
        let size = (canvas.width.max(canvas.height * 2 / 3) / 32).max(16);
        let longest = kinds
            .iter()
            .map(|kind| kind.name.chars().count())
            .max()
            .unwrap_or(0) as i32;
        let (room, row) = (canvas.width - 2 * size, 2 * size);
        let columns = (room / (size * (longest + 5) * 11 / 20)).clamp(1, 6);
        let entry = |(index, kind): (i32, &PieceKind)| {
            let at = At {
                x: 2 * size + index % columns * room / columns,
                y: canvas.height + size + index / columns * row,
            };
            (at, Face::of(kind), capitalised(&kind.name))
        };
        Key {
            entries: (0..).zip(kinds).map(entry).collect(),
            height: (kinds.len() as i32 + columns - 1) / columns * row
                + i32::from(!kinds.is_empty()) * size / 2,
            size,
        }
    }

    /// Of a face beside the text.
    pub fn scale(&self) -> f32 {
        self.size as f32 / 30.0
    }
}

/// Filled by the even-odd rule.
fn path(picture: Picture) -> Option<&'static str> {
    Some(match picture {
        Picture::Plain => return None,
        Picture::King => {
            "M-2 -19h4v4h4v4h-4v5c5 -5 14 -3 13 4c0 5 -5 7 -6 11h-18c-1 -4 -6 -6 -6 -11c-1 -7 8 -9 13 -4v-5h-4v-4h4zM-10 11h20v4h-20z"
        }
        Picture::Queen => {
            "M-10 9l-7 -19l8 9l1 -15l5 13l3 -16l3 16l5 -13l1 15l8 -9l-7 19zM-10 11h20v4h-20z"
        }
        Picture::Rook => "M-11 -15h5v4h3.5v-4h5v4h3.5v-4h5v8l-4 3v12l5 3v4h-24v-4l5 -3v-12l-4 -3z",
        Picture::Bishop => {
            "M0 -19l3 3l-1 2l2 2l-5 8l2 2l5 -8c5 6 4 12 -1 16v3l6 2v4h-22v-4l6 -2v-3c-7 -6 -4 -14 3 -20l-1 -2z"
        }
        Picture::Knight => {
            "M-9 15c0 -7 6 -9 8 -15l-5 2l-4 3l-5 -4l8 -12l1 -6l4 4c12 0 15 13 14 28zM-6 -7h3v-3z"
        }
        Picture::Pawn => "M-3 -2a6 6 0 1 1 6 0c0 5 2 8 6 11v3h-18v-3c4 -3 6 -6 6 -11z",
        Picture::Counsellor => "M0 -17l13 17l-13 17l-13 -17zM0 -6l-4.5 6l4.5 6l4.5 -6z",
        Picture::Elephant => {
            "M-18 9v-13c0 -6 4 -9 9 -9c3 0 5 1 6 3h10c6 0 10 4 10 10v13h-6v-8h-11v8h-6v-11l-4 -2l-4 1v8zM-13 -5h3v-3h-3z"
        }
        Picture::Chariot => {
            "M0 -16a16 16 0 0 0 0 32a16 16 0 0 0 0 -32zM2 -12a12 12 0 0 1 10 10h-10zM12 2a12 12 0 0 1 -10 10v-10zM-2 12a12 12 0 0 1 -10 -10h10zM-12 -2a12 12 0 0 1 10 -10v10z"
        }
        Picture::Boat => "M-17 5h34l-7 9h-20zM-1 -18c9 5 13 13 13 21h-13zM-4 -12v15h-9z",
        Picture::Cannon => {
            "M-16 1l28 -15l4 8l-14 7a8 8 0 0 0 -13 8c-5 0 -7 -5 -5 -8zM-3 2a6 6 0 0 0 0 12a6 6 0 0 0 0 -12zM5 8l10 3v3h-11z"
        }
    })
}
