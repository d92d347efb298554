//! Reads a list of the kinds of piece, such as "2 x Tower (rook): moves any distance orthogonally".

use std::sync::LazyLock;

use itertools::Itertools;
use regex::{Captures, Regex};

use crate::record::ascii_words;
use crate::rule::{Picture, PieceKind};
use crate::text::Span;

/// Fewer entries than this are no list of a game's pieces.
const FEWEST: usize = 3;
const LONGEST_NAME: usize = 24;

/// A name with its number before or after it, and perhaps a gloss.
static HEAD: LazyLock<Regex> = LazyLock::new(|| {
    let name = r"\p{Lu}[^ \n0-9(){}:;,./]+(?: [^ \n0-9(){}:;,./]+)?";
    let (gloss, count) = (r",? ?\([^()]*\)", ",? ?[x×] ?[0-9]+");
    let aliases = format!("(?:/{name})*");
    let before = format!("([0-9]+) ?[x×] ?({name}){aliases}((?:{gloss})?) ?[:,]");
    let after = format!("()({name}){aliases}((?:{gloss}){{1,2}}(?:{count})?|{count}| ?:) ?[:,;]?");
    Regex::new(&format!("{before}|{after}")).expect("the pattern is well formed")
});

static COUNT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"[x×] ?([0-9]+)|\(([0-9]+)\)").expect("the pattern is well formed")
});

/// Other words for the kinds that have a picture.
const PICTURED: [(&str, Picture); 12] = [
    ("shah", Picture::King),
    ("raja", Picture::King),
    ("rajah", Picture::King),
    ("horse", Picture::Knight),
    ("soldier", Picture::Pawn),
    ("castle", Picture::Rook),
    ("rukh", Picture::Rook),
    ("ship", Picture::Boat),
    ("fers", Picture::Counsellor),
    ("counselor", Picture::Counsellor),
    ("minister", Picture::Counsellor),
    ("vizier", Picture::Counsellor),
];

pub struct Listed {
    pub kind: PieceKind,
    pub count: Option<usize>,
    pub head: Span,
    /// The rest of its first sentence.
    pub moves: Span,
}

/// Empty for a text that has no such list.
pub fn roster(text: &str) -> Vec<Listed> {
    let heads = HEAD
        .captures_iter(text)
        .filter_map(|head| listed(text, &head));
    let mut all = heads.collect_vec();
    for at in 1..all.len() {
        all[at - 1].moves.end = all[at - 1].moves.end.min(all[at].head.start);
    }
    if all.len() < FEWEST { Vec::new() } else { all }
}

fn listed(text: &str, head: &Captures) -> Option<Listed> {
    let whole = head.get_match();
    let (_, [number, name, more]) = head.extract();
    let counted = COUNT.captures(more).map(|own| own.extract::<1>().1[0]);
    let count: Option<usize> = counted.unwrap_or(number).parse().ok();
    let (before, rest) = (
        text[..whole.start()].trim_end_matches(' '),
        &text[whole.end()..],
    );
    let opens = before.is_empty() || before.ends_with([':', ';', '.', ',', '\n']);
    let mut next = rest.split_whitespace().take(2);
    let tells_moves = next.any(|word| word.to_lowercase().starts_with("move"));
    let is_glossed = whole.as_str().ends_with("):");
    if number.is_empty() && !(opens && (count.is_some() || tells_moves || is_glossed)) {
        return None;
    }
    let pictured = picture(&ascii_words(name));
    let is_plural = count != Some(1) && name.len() > 3 && pictured.is_none();
    let name = name.strip_suffix('s').filter(|_| is_plural).unwrap_or(name);
    let id = ascii_words(name);
    let gloss = ascii_words(more);
    let glossed = gloss.split('-').next().and_then(picture);
    let is_an_id = id.starts_with(|own: char| own.is_ascii_lowercase()) && id.len() <= LONGEST_NAME;
    let end = whole.end() + rest.find(['.', '\n']).unwrap_or(rest.len());
    let head = whole.as_str().trim_end_matches([' ', ':', ',', ';']);
    is_an_id.then(|| Listed {
        kind: PieceKind {
            name: name.to_owned(),
            picture: picture(&id).or(glossed),
            ..PieceKind::usual(&id)
        },
        count,
        head: Span::new(whole.start(), whole.start() + head.len()),
        moves: Span::new(whole.end(), end),
    })
}

fn picture(word: &str) -> Option<Picture> {
    let other = PICTURED.iter().find(|(known, _)| *known == word);
    other.map(|&(_, picture)| picture).or(word.parse().ok())
}
