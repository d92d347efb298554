//! What a ruleset calls its sides and pieces, and small helps for sentences about them.

use std::fmt::Display;

use super::PieceKind;

/// A seat at the game, counted from 0 in the order of the ruleset's `sides`.
pub type Side = u8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SideName {
    /// "Goats", "Red".
    pub name: String,
    /// "goat".
    pub piece: String,
    /// "goats".
    pub pieces: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Names(pub Vec<SideName>, pub Vec<PieceKind>);

impl Names {
    /// None, in a family whose pieces are all alike.
    pub fn kinds(&self) -> &[PieceKind] {
        &self.1
    }

    fn of(&self, side: Side) -> Option<&SideName> {
        self.0.get(usize::from(side))
    }

    pub fn side(&self, side: Side) -> String {
        self.of(side).map_or_else(
            || format!("Player {}", u32::from(side) + 1),
            |names| names.name.clone(),
        )
    }

    pub fn piece(&self, side: Side) -> &str {
        self.of(side).map_or("piece", |names| &names.piece)
    }

    pub fn pieces(&self, side: Side) -> &str {
        self.of(side).map_or("pieces", |names| &names.pieces)
    }

    /// "1 goat", "3 goats".
    pub fn count(&self, side: Side, count: u32) -> String {
        format!(
            "{count} {}",
            if count == 1 {
                self.piece(side)
            } else {
                self.pieces(side)
            }
        )
    }

    /// "one of Black’s pieces", "3 of Black’s pieces".
    pub fn owned(&self, side: Side, count: u32) -> String {
        let count = if count == 1 {
            "one".to_owned()
        } else {
            count.to_string()
        };
        format!("{count} of {} {}", self.whose(side), self.pieces(side))
    }

    /// "Black’s", "Sticks’".
    pub fn whose(&self, side: Side) -> String {
        let name = self.side(side);
        format!("{name}’{}", if name.ends_with('s') { "" } else { "s" })
    }

    /// Fills in `{side0}`, `{piece0}` and `{pieces0}` for any side, and `{kind:ID}`, `{a-kind:ID}` and `{kinds:ID}`.
    pub fn fill(&self, template: &str) -> String {
        let mut parts = template.split('{');
        let mut filled = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let named = part.split_once('}');
            filled += &named
                .and_then(|(key, rest)| Some(self.name_for(key)? + rest))
                .unwrap_or_else(|| format!("{{{part}"));
        }
        if template.starts_with('{') {
            capitalised(&filled)
        } else {
            filled
        }
    }

    fn name_for(&self, key: &str) -> Option<String> {
        if let Some((form, id)) = key.split_once(':') {
            let known = self.kinds().iter().find(|kind| kind.id == id);
            let kind = known.cloned().unwrap_or_else(|| PieceKind::usual(id));
            return match form {
                "kind" => Some(kind.name),
                "a-kind" => Some(with_article(&kind.name)),
                "kinds" => Some(kind.plural),
                _ => None,
            };
        }
        let (form, side) = key.split_at_checked(key.len().checked_sub(1)?)?;
        match (form, side.parse().ok()?) {
            ("side", side) => Some(self.side(side)),
            ("piece", side) => Some(self.piece(side).to_owned()),
            ("pieces", side) => Some(self.pieces(side).to_owned()),
            _ => None,
        }
    }
}

/// "a rook", "an elephant".
pub fn with_article(noun: &str) -> String {
    let is_vowel = |letter: char| "aeiouáàâāéèêēíìîīóòôōúùûū".contains(letter);
    let article = if noun.to_lowercase().starts_with(is_vowel) {
        "an"
    } else {
        "a"
    };
    format!("{article} {noun}")
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

/// "1, 5 or 7", where `last` is "or".
pub fn listed<T: Display>(items: impl IntoIterator<Item = T>, last: &str) -> String {
    // Many callers each get a copy of this, so the work is done elsewhere.
    let mut texts = Vec::new();
    for item in items {
        push_text(&mut texts, &item);
    }
    joined(texts, last)
}

#[inline(never)]
fn push_text(texts: &mut Vec<String>, item: &dyn Display) {
    texts.push(item.to_string());
}

#[inline(never)]
fn joined(texts: Vec<String>, last: &str) -> String {
    match texts.split_last() {
        None => String::new(),
        Some((only, [])) => only.clone(),
        Some((end, rest)) => format!("{} {last} {end}", rest.join(", ")),
    }
}

/// The end of a message about an unknown name: the name that was probably meant, or else all that are known.
pub fn suggestion<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    closest(written, &mut known.into_iter())
}

fn closest(written: &str, known: &mut dyn Iterator<Item = &str>) -> String {
    let known: Vec<&str> = known.collect();
    let written: String = written.to_lowercase().chars().take(64).collect();
    let scored = known
        .iter()
        .map(|name| (strsim::jaro_winkler(&written, name), name));
    match scored.max_by(|one, other| one.0.total_cmp(&other.0)) {
        Some((score, name)) if score > 0.82 => format!("did you mean `{name}`?"),
        _ => format!("choose from {}", known.join(", ")),
    }
}
