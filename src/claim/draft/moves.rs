//! Reads how a piece moves, from words such as "one square forward, or any distance diagonally".

use itertools::Itertools;

use crate::text::{Language, Span, Word, number, words};

pub const KNIGHT: &str = r#"{ leap = "knight" }"#;
/// Words that add nothing to a move.
const IDLE: &str = "move moves moving can may in a an the to of on space spaces square squares step steps point points \
    cell cells spot hole only either it they straight empty vacant piece pieces men turns direction directions distance number \
    chess as like up all board their exactly";
/// Words that begin something else than the move.
const OTHER: &str = "placed place promoted promotes promote begins begin starts start";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Reach {
    Exactly(u32),
    UpTo(u32),
    Any,
}

/// What stands between two commas, or words such as "or".
#[derive(Clone, Default)]
struct Part {
    reach: Option<Reach>,
    /// "orthogonal", "diagonal" or "any".
    axis: Option<&'static str>,
    /// "forward", "backward" or "sideways".
    heading: Option<&'static str>,
    /// The heading came before the axis, and so holds for the next axis too.
    leads: bool,
    captures: bool,
    jumps: bool,
}

pub struct Moves {
    pub value: String,
    pub words: Span,
    /// No word was passed over, and they can be read in one way only.
    pub is_sure: bool,
}

fn is_among(list: &str, word: &Word) -> bool {
    list.split_whitespace().any(|own| own == word.lower)
}

pub fn read(text: &str, span: Span) -> Option<Moves> {
    let all = words(text, span);
    let is_other = |word: &Word| is_among(OTHER, word);
    let first = match all.first().filter(|word| is_other(word)) {
        Some(_) => all.iter().position(|word| is_among("move moves", word))?,
        None => 0,
    };
    let end = all[first..].iter().position(is_other);
    let all = &all[first..end.map_or(all.len(), |end| first + end)];
    let words = all.first()?.span.to(all.last()?.span);
    if let Some(is_sure) = knight(all) {
        let value = KNIGHT.to_owned();
        return Some(Moves {
            value,
            words,
            is_sure,
        });
    }
    let (parts, is_whole) = parts(all);
    let is_open = |(one, next): (&Part, &Part)| {
        let is_bare = one.axis.is_some() && one.heading.is_none();
        is_bare && next.heading.is_some() && !next.leads && next.reach.is_none() && !next.captures
    };
    let is_sure = is_whole && !parts.iter().tuple_windows().any(is_open);
    let value = written(&completed(parts)?);
    Some(Moves {
        value,
        words,
        is_sure,
    })
}

/// `Some` for a knight's move, with whether it is surely that and no more.
fn knight(words: &[Word]) -> Option<bool> {
    let has = |list| words.iter().any(|word| is_among(list, word));
    let is_named = words
        .iter()
        .take(7)
        .any(|word| is_among("knight knights", word));
    let is_bent = has("orthogonal orthogonally") && has("diagonal diagonally") && has("then with");
    let is_more = has("or but except not cannot also if two three distance number");
    (is_named || is_bent && !has("two three five distance number"))
        .then(|| !is_more && (is_named || has("jumping leaping")))
}

/// As far as the words are understood, and whether that is all of them.
fn parts(words: &[Word]) -> (Vec<Part>, bool) {
    let (mut parts, mut part, mut skips) = (Vec::<Part>::new(), Part::default(), false);
    for (at, word) in words.iter().enumerate() {
        let joins = is_among("or and but", word);
        if joins || at > 0 && word.gap.contains([',', ';']) {
            parts.push(std::mem::take(&mut part));
            skips = false;
        }
        let next = words.get(at + 1).map_or("", |next| &next.lower);
        let is_bounded = at > 1 && words[at - 2].lower == "up";
        match &*word.lower {
            _ if joins || skips => {}
            "jumping" | "leaping" => {
                parts
                    .iter_mut()
                    .rev()
                    .take(1)
                    .for_each(|last| last.jumps = true);
                (part.jumps, skips) = (true, true);
            }
            "jumps" | "leaps" => part.jumps = true,
            "any" | "all" if next.starts_with("direction") => part.axis = part.axis.or(Some("any")),
            "any" => part.reach = Some(Reach::Any),
            "adjacent" => part.reach = Some(Reach::Exactly(1)),
            "second" => part.reach = Some(Reach::Exactly(2)),
            "rook" | "rooks" => (part.reach, part.axis) = (Some(Reach::Any), Some("orthogonal")),
            "bishop" => (part.reach, part.axis) = (Some(Reach::Any), Some("diagonal")),
            "queen" => (part.reach, part.axis) = (Some(Reach::Any), Some("any")),
            "orthogonal" | "orthogonally" => part.turn("orthogonal"),
            "diagonal" | "diagonally" => part.turn("diagonal"),
            "forward" | "forwards" => part.heading = Some("forward"),
            "backward" | "backwards" | "back" => part.heading = Some("backward"),
            "sideways" | "horizontally" | "laterally" => part.heading = Some("sideways"),
            "capture" | "captures" | "capturing" => part.captures = true,
            _ if is_among(IDLE, word) => {}
            _ => match number(&words[at..], Language::English) {
                Some((count, _)) if is_bounded => part.reach = Some(Reach::UpTo(count.value)),
                Some((count, _)) => part.reach = Some(Reach::Exactly(count.value)),
                None => {
                    // A first part is better than none.
                    parts.extend(parts.is_empty().then_some(part));
                    return (parts, false);
                }
            },
        }
    }
    parts.push(part);
    (parts, true)
}

impl Part {
    fn turn(&mut self, axis: &'static str) {
        (self.axis, self.leads) = (Some(axis), self.heading.is_some());
    }

    fn directions(&self) -> Vec<String> {
        let slanting = |heading| format!("diagonally-{heading}");
        match (self.axis.unwrap_or("orthogonal"), self.heading) {
            (axis, None) => vec![axis.to_owned()],
            ("orthogonal", Some(heading)) | (_, Some(heading @ "sideways")) => {
                vec![heading.to_owned()]
            }
            ("diagonal", Some(heading)) => vec![slanting(heading)],
            (_, Some(heading)) => vec![heading.to_owned(), slanting(heading)],
        }
    }
}

/// Each with what it leaves to its neighbours to say.
fn completed(mut parts: Vec<Part>) -> Option<Vec<Part>> {
    parts.retain(|part| part.axis.or(part.heading).is_some());
    for at in 1..parts.len() {
        let (before, part) = (parts[at - 1].clone(), &mut parts[at]);
        if part.heading.is_none() && (part.captures || before.leads && part.reach.is_none()) {
            part.heading = before.heading;
        }
        if part.reach.is_none() {
            (part.axis, part.reach) = (part.axis.or(before.axis), before.reach);
        }
    }
    let mut later = None;
    for part in parts.iter_mut().rev() {
        later = part.reach.or(later);
        part.reach = Some(later?);
    }
    (!parts.is_empty()).then_some(parts)
}

fn written(parts: &[Part]) -> String {
    let takes_otherwise = parts.iter().any(|part| part.captures);
    let manner = |part: &Part| (part.reach, part.captures, part.jumps);
    let one = |alike: &[Part]| {
        let ways = alike
            .iter()
            .flat_map(Part::directions)
            .unique()
            .collect_vec();
        let ways = match ways.as_slice() {
            [only] => format!("{only:?}"),
            [one, other] if [one, other] == ["orthogonal", "diagonal"] => "\"any\"".to_owned(),
            several => format!("{several:?}"),
        };
        let gait = if alike[0].jumps { "jump" } else { "slide" };
        let keys = match alike[0].reach {
            Some(Reach::Exactly(1)) => format!("step = {ways}"),
            Some(Reach::Exactly(count)) => format!("{gait} = {ways}, exactly = {count}"),
            Some(Reach::UpTo(count)) => format!("{gait} = {ways}, most = {count}"),
            _ => format!("slide = {ways}"),
        };
        match (takes_otherwise, alike[0].captures) {
            (false, _) => format!("{{ {keys} }}"),
            (true, true) => format!("{{ {keys}, captures = \"only\" }}"),
            (true, false) => format!("{{ {keys}, captures = \"never\" }}"),
        }
    };
    let moves = parts.chunk_by(|one, next| manner(one) == manner(next));
    match moves.map(one).collect_vec().as_slice() {
        [only] => only.clone(),
        several => format!("[{}]", several.join(", ")),
    }
}
