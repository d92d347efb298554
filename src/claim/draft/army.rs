//! Drafts a game of several kinds of piece, like chess.

use itertools::Itertools;

use super::moves::{self, KNIGHT};
use super::roster::Listed;
use super::sheet::Sheet;
use crate::claim::reader::Hit;
use crate::rule::{MAX_KINDS, Picture, PieceKind};
use crate::text::Span;

const CHESS: [(&str, usize); 6] = [
    ("king", 1),
    ("queen", 1),
    ("rook", 2),
    ("bishop", 2),
    ("knight", 2),
    ("pawn", 8),
];
const PAWN: &str = r#"[{ step = "forward", captures = "never" }, { step = "diagonally-forward", captures = "only" }]"#;
const AS_IN_CHESS: &str =
    "The program sets the pieces out after the manner of chess. The texts may give another order.";
/// A kind with so many pieces stands in front of the others.
const FEWEST_PAWNS: usize = 5;
const MOST_PIECES: usize = 120;

/// Each kind, and how many of it a side has.
pub struct Army(Vec<(PieceKind, usize)>);

impl Army {
    /// The one that is listed if it is played, and else that of chess.
    pub fn of(sheet: &mut Sheet, roster: &[Listed]) -> Army {
        if let Some(army) = Army::listed(sheet, roster) {
            return army;
        }
        if sheet.number("pieces") != Some(16) {
            sheet.retract("pieces");
            sheet.retract_other("pieces");
        }
        sheet.assume("pieces", 16);
        Army(
            CHESS
                .map(|(id, count)| (PieceKind::usual(id), count))
                .to_vec(),
        )
    }

    fn listed(sheet: &mut Sheet, roster: &[Listed]) -> Option<Army> {
        let distinct = roster.iter().unique_by(|own| &own.kind.id).collect_vec();
        let usual = |kind: &PieceKind| match kind.picture {
            Some(Picture::Pawn) => 8,
            Some(Picture::King | Picture::Queen | Picture::Counsellor) | None => 1,
            Some(_) => 2,
        };
        let counted = |own: &&Listed| (own.kind.clone(), own.count.unwrap_or(usual(&own.kind)));
        let mut army = Army(distinct.iter().map(counted).collect());
        let fits = |(_, count): &(PieceKind, usize)| (1..=MOST_PIECES).contains(count);
        if !(1..=MAX_KINDS).contains(&distinct.len()) || !army.0.iter().all(fits) {
            return None;
        }
        let total: usize = army.0.iter().map(|(_, count)| count).sum();
        let is_sure = distinct.len() == roster.len()
            && roster.iter().all(|own| own.count.is_some())
            && !sheet.prose.has("unequal")
            && (sheet.prose.find("pieces-each")).is_none_or(|hit| hit.numbers == [total as u32]);
        sheet.retract("pieces");
        let heads = roster.iter().map(|own| own.head).collect_vec();
        sheet.read("pieces", total, &heads, is_sure).then_some(())?;
        for ((kind, count), listed) in army.0.iter_mut().zip(distinct) {
            if let Some(moves) = moves::read(sheet.prose.text, listed.moves) {
                let words = [listed.head.to(moves.words)];
                sheet.read(
                    &format!("{}-move", kind.id),
                    &moves.value,
                    &words,
                    moves.is_sure,
                );
                kind.picture = kind.picture.or(picture(&moves.value));
            }
            kind.picture = kind
                .picture
                .or((*count >= FEWEST_PAWNS).then_some(Picture::Pawn));
        }
        army.crown(sheet);
        Some(army)
    }

    /// Leaves one king: the piece so called, or else the first single one that is named where the text tells of check.
    fn crown(&mut self, sheet: &Sheet) {
        let is_king = |kind: &PieceKind| kind.picture == Some(Picture::King);
        let prose = sheet.prose;
        let is_checked = |(kind, count): &(PieceKind, usize)| {
            let mut checks = prose.all("check");
            *count == 1 && checks.any(|hit| hit.sentence.of(prose.text).contains(&kind.name))
        };
        let king = (self.0.iter().position(|(kind, _)| is_king(kind)))
            .or(self.0.iter().position(is_checked))
            .or(self.0.iter().position(|&(_, count)| count == 1));
        for (at, (kind, _)) in self.0.iter_mut().enumerate() {
            kind.picture = match king == Some(at) {
                true => Some(Picture::King),
                false => kind.picture.filter(|&own| own != Picture::King),
            };
        }
    }

    /// How wide its first row would like to be.
    pub fn width(roster: &[Listed]) -> usize {
        let counts = roster.iter().map(|own| own.count.unwrap_or(1));
        counts.filter(|&count| count < FEWEST_PAWNS).sum()
    }

    pub fn enter(&self, sheet: &mut Sheet, columns: usize) {
        sheet.kinds = self.0.iter().map(|(kind, _)| kind.clone()).collect();
        for (kind, _) in &self.0 {
            sheet.assume(&format!("{}-move", kind.id), usual_move(kind.picture));
        }
        let mut rows = self.rows(columns);
        if rows.len() == 2 && sheet.prose.has("third-rank") {
            rows.insert(1, String::new());
        }
        let start = format!("{{ rows = {rows:?}, mirrored = true }}");
        sheet.assume_since("start", start, AS_IN_CHESS);
        self.pawns(sheet);
        if sheet.is("win", "checkmate") {
            sheet.support("win", "plain-check");
        }
        sheet.assume("capture", "landing");
        let has_king = (self.0.iter()).any(|(kind, _)| kind.picture == Some(Picture::King));
        sheet.assume(
            "win",
            if has_king {
                "checkmate"
            } else {
                "all-captured"
            },
        );
    }

    /// From the player's own edge: pairs from the outside in, and single pieces in the middle, as many as fit. Pawns come last.
    fn rows(&self, columns: usize) -> Vec<String> {
        let place = |(kind, count): &&(PieceKind, usize)| match kind.picture {
            Some(Picture::King) => 0,
            _ if *count == 1 => 4,
            Some(Picture::Rook | Picture::Chariot | Picture::Boat) => 1,
            Some(Picture::Knight) => 2,
            Some(Picture::Cannon) => 5,
            _ => 3,
        };
        let (pawns, officers): (Vec<_>, Vec<_>) =
            (self.0.iter().sorted_by_key(place)).partition(|(_, count)| *count >= FEWEST_PAWNS);
        let mut rows = Vec::new();
        for kinds in [officers, pawns] {
            let each = kinds
                .iter()
                .flat_map(|(kind, count)| vec![kind.id.as_str(); *count]);
            rows.extend(
                each.collect_vec()
                    .chunks(columns)
                    .map(|own| row(own, columns)),
            );
        }
        rows
    }

    fn pawns(&self, sheet: &mut Sheet) -> Option<bool> {
        let prose = sheet.prose;
        let (pawn, _) = (self.0.iter()).find(|(kind, _)| kind.picture == Some(Picture::Pawn))?;
        let is_the_pawns = |hit: &Hit| {
            let named = |kind: &PieceKind| prose.text[..hit.span.start].rfind(&kind.name);
            self.0.iter().all(|(kind, _)| named(kind) <= named(pawn))
        };
        if let Some(hit) = prose.all("double-step").find(is_the_pawns) {
            let step = r#"{ slide = "forward", exactly = 2, captures = "never" }"#;
            sheet.guess(&format!("{}-first-move", pawn.id), step, &[hit.clause]);
        }
        let hit = prose.find("promotion")?;
        let rest = Span::new(hit.span.end, hit.clause.end)
            .of(prose.text)
            .to_ascii_lowercase();
        let others = self
            .0
            .iter()
            .map(|(kind, _)| kind)
            .filter(|&kind| kind != pawn);
        let named = others.filter_map(|kind| {
            let end = rest.find(&kind.name.to_ascii_lowercase())? + kind.name.len();
            Some((hit.span.end + end, &kind.id))
        });
        let (end, id) = named.min()?;
        let rank = prose.beside(&hit, "last-rank").map(|own| own.span);
        let is_sure = rank.is_some() && prose.beside(&hit, "proviso").is_none();
        let words = [Span::new(hit.span.start, end).to(rank.unwrap_or(hit.span))];
        let (rule, value) = (
            format!("{}-promotion", pawn.id),
            format!("{{ to = {id:?} }}"),
        );
        Some(sheet.read(&rule, value, &words, is_sure))
    }
}

fn row(pieces: &[&str], columns: usize) -> String {
    let (mut left, mut middle) = (Vec::new(), Vec::new());
    for alike in pieces.chunk_by(|one, next| one == next) {
        left.extend(&alike[..alike.len() / 2]);
        middle.extend(alike.first().filter(|_| alike.len() % 2 == 1));
    }
    // The king came first, and belongs in the middle.
    let half = middle.len().div_ceil(2) % middle.len().max(1);
    middle.rotate_left(half);
    let margin = vec!["-"; (columns - pieces.len()) / 2];
    let right = left.iter().rev().copied().collect_vec();
    let all = margin.iter().chain(left).chain(middle).chain(right);
    let run = |(count, id): (usize, &&str)| match count {
        1 => (*id).to_owned(),
        _ if *id == "-" => vec!["-"; count].join(" "),
        _ => format!("{count}*{id}"),
    };
    all.dedup_with_count().map(run).join(" ")
}

fn usual_move(picture: Option<Picture>) -> &'static str {
    match picture {
        Some(Picture::Queen) => r#"{ slide = "any" }"#,
        Some(Picture::Rook | Picture::Chariot | Picture::Boat) => r#"{ slide = "orthogonal" }"#,
        Some(Picture::Bishop | Picture::Elephant) => r#"{ slide = "diagonal" }"#,
        Some(Picture::Knight) => KNIGHT,
        Some(Picture::Pawn) => PAWN,
        _ => r#"{ step = "any" }"#,
    }
}

fn picture(moves: &str) -> Option<Picture> {
    let pictures = [
        Picture::Queen,
        Picture::Rook,
        Picture::Bishop,
        Picture::Knight,
    ];
    (pictures.into_iter()).find(|&own| usual_move(Some(own)) == moves)
}
