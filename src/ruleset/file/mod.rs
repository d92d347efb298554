//! The layout of a ruleset file, and its head.

mod custom;
mod entries;
mod kinds;
mod passages;
mod reconstruction;
mod variants;

use super::reader::{Node, Reader};
use super::{Fault, Ruleset, Text, suggestion};
use crate::game::{FAMILIES, Family};
use crate::rule::{Names, Rule, SideName};
use crate::text::anchor::short_hash;

const KEYS: &[&str] = &[
    "id",
    "evidence",
    "game",
    "family",
    "title",
    "author",
    "labelled",
    "texts",
    "turned",
    "examined",
    "sides",
    "kinds",
    "fingerprints",
    "rules",
    "custom",
    "unplayed",
    "counts",
    "variants",
    "aside",
    "notes",
    "reconstruction",
];
const MAX_LABEL: usize = 200;

pub fn read(text: &str) -> Result<Ruleset, Vec<Fault>> {
    read_among(text, FAMILIES)
}

/// What a file calls its sides and pieces, whatever faults the rest of it has.
pub fn names_in(text: &str, family: &Family) -> Names {
    let read = Reader::read(text, |root| {
        let kinds = kinds::read(root.get("kinds"), family);
        Some(Names(sides(root.get("sides"), family), kinds))
    });
    read.unwrap_or_else(|_| family.usual_names())
}

#[cfg(test)]
impl Ruleset {
    pub fn parse_among(text: &str, families: &[&'static Family]) -> Result<Ruleset, Vec<Fault>> {
        super::check::playable(read_among(text, families)?)
    }
}

fn read_among(text: &str, families: &[&'static Family]) -> Result<Ruleset, Vec<Fault>> {
    Reader::read(text, |root| {
        root.with_keys(KEYS)?;
        let optional = |key| root.get(key).and_then(Node::text);
        let (evidence, game) = (
            optional("evidence"),
            root.require("game").and_then(Node::text),
        );
        let id = optional("id").or_else(|| evidence.clone()).or_else(|| {
            root.lacks(
                "evidence",
                "give `evidence`, the id of the record, or an `id` of the ruleset's own",
            )
        });
        let family = family(root.require("family")?, families)?;
        let fingerprints = root
            .get("fingerprints")
            .and_then(|node| node.with_keys(&["description", "quotation"]));
        let names = Names(
            sides(root.get("sides"), family),
            kinds::read(root.get("kinds"), family),
        );
        let only = only_text(root.get("texts"));
        let is_reconstruction = reconstruction::head(root);
        let file = File {
            rules: family.rules_for(names.kinds()),
            names,
            fingerprints: Text::BOTH.map(|text| fingerprints?.get(&text.to_string())?.text()),
            examined: examined(root.get("examined"), only),
            only,
            has_record: evidence.is_some() || is_reconstruction,
            is_reconstruction,
            family,
        };
        let section = |key| root.get(key).map(Node::children).unwrap_or_default();
        let mut entries = file.entries(&section("rules"), &section("custom"), &section("unplayed"));
        reconstruction::count_records(root, &entries);
        Some(Ruleset {
            variants: file.variants(&section("variants"), &mut entries),
            entries,
            asides: file.asides(root),
            title: root.get("title").and_then(label),
            author: root.get("author").and_then(label),
            turned: root.get("turned").and_then(turned).unwrap_or(0),
            only,
            counts: section("counts")
                .into_iter()
                .flat_map(|node| file.counts(node))
                .collect(),
            notes: file.notes(root),
            labelled: optional("labelled"),
            revision: short_hash(text),
            text: text.to_owned(),
            rules: file.rules,
            names: file.names,
            fingerprints: file.fingerprints,
            id: id?,
            game: game?,
            evidence,
            family,
            tried: Default::default(),
            is_reconstruction,
        })
    })
}

fn label(node: Node) -> Option<String> {
    match node.text()? {
        text if text.chars().count() <= MAX_LABEL => Some(text),
        _ => node.fault(format!(
            "the {} may have at most {MAX_LABEL} characters",
            node.key
        )),
    }
}

fn turned(node: Node) -> Option<i64> {
    let degrees = node.value()?.as_integer();
    let degrees = degrees.filter(|degrees| [0, 90, 180, 270].contains(degrees));
    degrees.or_else(|| node.fault("a board is turned by 90, 180 or 270 degrees, clockwise"))
}

fn only_text(node: Option<Node>) -> Option<Text> {
    let named: Vec<Text> = node?.items().into_iter().filter_map(Node::choice).collect();
    match named[..] {
        [] => node?.fault("name the text that the record has, or leave `texts` out"),
        [first, ..] => (!named.contains(&first.other())).then_some(first),
    }
}

/// A file that does not say is taken to rest on a reading of both texts.
fn examined(node: Option<Node>, only: Option<Text>) -> [bool; 2] {
    let named: Vec<Text> = node
        .into_iter()
        .flat_map(Node::items)
        .filter_map(Node::choice)
        .collect();
    Text::BOTH.map(|text| only != Some(text.other()) && (node.is_none() || named.contains(&text)))
}

fn family(node: Node, families: &[&'static Family]) -> Option<&'static Family> {
    let name = node.text()?;
    let known = families.iter().map(|family| family.name);
    families
        .iter()
        .copied()
        .find(|family| family.name == name)
        .or_else(|| {
            node.fault(format!(
                "there is no family `{name}`; {}",
                suggestion(&name, known)
            ))
        })
}

fn sides(sides: Option<Node>, family: &Family) -> Vec<SideName> {
    let Names(mut names, _) = family.usual_names();
    let written = sides.map(Node::items).unwrap_or_default();
    for (index, node) in written
        .iter()
        .enumerate()
        .filter(|(_, node)| node.with_keys(&["name", "piece", "pieces"]).is_some())
    {
        let Some(side) = names.get_mut(index) else {
            node.fault::<()>(format!(
                "a {} game has at most {} sides",
                family.name,
                family.sides.len()
            ));
            break;
        };
        let text = |key| node.get(key).and_then(Node::text);
        if let Some(piece) = text("piece") {
            (side.pieces, side.piece) = (format!("{piece}s"), piece);
        }
        side.pieces = text("pieces").unwrap_or_else(|| side.pieces.clone());
        side.name = node
            .require("name")
            .and_then(Node::text)
            .unwrap_or_default();
    }
    for (node, side) in written.iter().zip(&names) {
        if names
            .iter()
            .filter(|other| other.name.to_lowercase() == side.name.to_lowercase())
            .count()
            > 1
        {
            node.fault::<()>(format!("two sides are called \"{}\"", side.name));
        }
    }
    names
}

/// What the head of the file says, which the rest is read by.
struct File {
    family: &'static Family,
    rules: &'static [Rule],
    names: Names,
    fingerprints: [Option<String>; 2],
    examined: [bool; 2],
    only: Option<Text>,
    has_record: bool,
    is_reconstruction: bool,
}
