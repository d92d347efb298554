//! The section `kinds`: what the pieces are called, and how they are drawn.

use itertools::Itertools;

use crate::game::Family;
use crate::rule::{KIND, MAX_KINDS, Picture, PieceKind, capitalised};
use crate::ruleset::reader::Node;

/// Words that have another meaning where a kind is expected.
const TAKEN: [&str; 5] = ["own", "enemy", "any", "by-file", "castling"];

pub fn read(section: Option<Node>, family: &Family) -> Vec<PieceKind> {
    let Some(section) = section else {
        return family.usual_names().1;
    };
    let nodes = section.children();
    if !family.has_kinds() {
        section.fault::<()>(format!("a {} game has no kinds of piece", family.name));
    } else if !(1..=MAX_KINDS).contains(&nodes.len()) {
        section.fault::<()>(format!(
            "give from 1 to {MAX_KINDS} kinds, each such as king = {{ name = \"Shah\" }}"
        ));
    } else {
        let mut kinds: Vec<PieceKind> = nodes.iter().filter_map(|&node| kind(node)).collect();
        letter(&mut kinds);
        if let Some(fault) = clash(&kinds, family) {
            section.fault::<()>(fault);
        }
        return kinds;
    }
    family.usual_names().1
}

fn kind(node: Node) -> Option<PieceKind> {
    let (id, is_plain) = (node.key, |letter: char| {
        letter.is_ascii_lowercase() || letter.is_ascii_digit() || letter == '-'
    });
    if !id.starts_with(|letter: char| letter.is_ascii_lowercase())
        || !id.chars().all(is_plain)
        || id.len() > 24
    {
        return node.fault("name a kind with up to 24 small letters, digits and hyphens, and give its real spelling as `name`");
    }
    if TAKEN.contains(&id) {
        return node.fault(format!(
            "`{id}` has another meaning in rules, so it cannot name a kind"
        ));
    }
    node.with_keys(&["name", "plural", "picture", "letter", "royal"])?;
    let text = |key, most: usize| {
        let (node, text) = node.get(key).and_then(|node| Some((node, node.text()?)))?;
        if text.chars().count() > most || text.contains(['{', '}']) {
            return node.fault(format!(
                "`{key}` may have up to {most} characters, and no braces"
            ));
        }
        Some(text)
    };
    let usual = PieceKind::usual(id);
    let (name, picture) = (
        text("name", 40).unwrap_or(usual.name),
        node.get("picture").and_then(Node::choice).or(usual.picture),
    );
    Some(PieceKind {
        plural: text("plural", 40).unwrap_or_else(|| format!("{name}s")),
        letter: text("letter", 2),
        royal: node
            .get("royal")
            .and_then(Node::flag)
            .unwrap_or(picture == Some(Picture::King)),
        id: usual.id,
        name,
        picture,
    })
}

/// Gives a letter to each kind that has no picture, or the same as an earlier one.
fn letter(kinds: &mut [PieceKind]) {
    for index in 0..kinds.len() {
        let (kind, earlier) = (&kinds[index], &kinds[..index]);
        let is_twin = earlier
            .iter()
            .any(|other| other.picture == kind.picture && other.letter.is_none());
        if kind.letter.is_some() || (kind.picture.is_some() && !is_twin) {
            continue;
        }
        let first: String = kind.name.chars().take(1).collect();
        let pairs = kind
            .name
            .chars()
            .skip(1)
            .filter(|letter| letter.is_alphanumeric())
            .map(|second| format!("{first}{second}"));
        let mut offers = [first.clone()]
            .into_iter()
            .chain(pairs)
            .map(|offer| capitalised(&offer));
        let free = offers.find(|offer| {
            kinds
                .iter()
                .all(|other| other.letter.as_ref() != Some(offer))
        });
        kinds[index].letter = free.or(Some((index + 1).to_string()));
    }
}

fn clash(kinds: &[PieceKind], family: &Family) -> Option<String> {
    let look = |kind: &PieceKind| (kind.picture.unwrap_or(Picture::Plain), kind.letter.clone());
    if let Some([one, other]) = kinds
        .iter()
        .array_combinations()
        .find(|[one, other]| look(one) == look(other))
    {
        return Some(format!(
            "`{}` and `{}` would look alike; give one another `letter`",
            one.id, other.id
        ));
    }
    let named = |kind| family.rules.iter().map(move |rule| (rule.name, kind));
    let rules = kinds
        .iter()
        .flat_map(named)
        .filter(|(name, _)| name.contains(KIND));
    let twice = rules
        .map(|(name, kind)| name.replace(KIND, &kind.id))
        .duplicates()
        .next()?;
    Some(format!(
        "`{twice}` would be a rule of two kinds; give one of them another name"
    ))
}
