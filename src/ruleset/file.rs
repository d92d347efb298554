//! The layout of a ruleset file.

use super::reader::{Node, Reader};
use super::{
    Anchor, Count, Decision, Entry, Fault, Note, NoteKind, Ruleset, Statement, Text, short_hash,
    suggestion,
};
use crate::game::{FAMILIES, Family, Kind, Names, Need, Rule, SideName, Topic, Value};

const KEYS: &[&str] = &[
    "id",
    "evidence",
    "game",
    "family",
    "labelled",
    "sides",
    "fingerprints",
    "rules",
    "unplayed",
    "counts",
    "notes",
];
const RULE_KEYS: &[&str] = &[
    "described",
    "quoted",
    "emended",
    "assumed",
    "others",
    "silent",
    "borrow",
    "notes",
];
const MAX_OTHERS: usize = 12;

pub fn read(text: &str) -> Result<Ruleset, Vec<Fault>> {
    Reader::read(text, |root| {
        root.with_keys(KEYS)?;
        let optional = |key| root.get(key).and_then(Node::text);
        let (evidence, game) = (
            optional("evidence"),
            root.require("game").and_then(Node::text),
        );
        let id = optional("id").or_else(|| evidence.clone()).or_else(|| {
            root.fault("give `evidence`, the id of the record, or an `id` of the ruleset's own")
        });
        let family = family(root.require("family")?)?;
        let file = File {
            names: names(root.get("sides"), family),
            fingerprints: root
                .get("fingerprints")
                .and_then(|node| node.with_keys(&["description", "quotation"])),
            has_record: evidence.is_some(),
            family,
        };
        let section = |key| root.get(key).map(Node::children).unwrap_or_default();
        Some(Ruleset {
            entries: file.entries(&section("rules"), &section("unplayed")),
            counts: section("counts")
                .into_iter()
                .flat_map(|node| file.counts(node))
                .collect(),
            notes: file.notes(root),
            labelled: optional("labelled"),
            revision: short_hash(text),
            text: text.to_owned(),
            names: file.names,
            id: id?,
            game: game?,
            evidence,
            family,
        })
    })
}

fn family(node: Node) -> Option<&'static Family> {
    let name = node.text()?;
    let known = FAMILIES.iter().map(|family| family.name);
    Family::named(&name).or_else(|| {
        node.fault(format!(
            "there is no family `{name}`; {}",
            suggestion(&name, known)
        ))
    })
}

fn names(sides: Option<Node>, family: &Family) -> Names {
    let usual = |[name, piece, pieces]: &[&str; 3]| SideName {
        name: (*name).into(),
        piece: (*piece).into(),
        pieces: (*pieces).into(),
    };
    let mut names: Vec<SideName> = family.sides.iter().map(usual).collect();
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
    Names(names)
}

fn key_of(text: Text) -> &'static str {
    match text {
        Text::Description => "described",
        Text::Quotation => "quoted",
    }
}

/// What the head of the file says, which the rest is read by.
struct File<'a> {
    family: &'static Family,
    names: Names,
    fingerprints: Option<Node<'a>>,
    has_record: bool,
}

impl File<'_> {
    fn entries(&self, rules: &[Node], unplayed: &[Node]) -> Vec<Entry> {
        for node in rules
            .iter()
            .filter(|node| self.family.rule(node.key).is_none())
        {
            let hint = suggestion(node.key, self.family.rules.iter().map(|rule| rule.name));
            node.fault::<()>(format!(
                "the {} family has no rule `{}`; {hint}",
                self.family.name, node.key
            ));
        }
        let played = self.family.rules.iter().filter_map(|rule| {
            match rules.iter().find(|node| node.key == rule.name) {
                Some(&node) => self.entry(node, rule),
                None => self.convention(rule),
            }
        });
        let mut entries: Vec<Entry> = played
            .chain(unplayed.iter().filter_map(|&node| self.unplayed(node)))
            .collect();
        entries.sort_by_key(|entry| entry.topic);
        entries
    }

    fn entry(&self, node: Node, rule: &'static Rule) -> Option<Entry> {
        node.with_keys(RULE_KEYS)?;
        if ["described", "quoted", "assumed"]
            .iter()
            .all(|key| node.get(key).is_none())
        {
            return node.fault(format!(
                "`{}` needs `described`, `quoted` or `assumed`",
                rule.name
            ));
        }
        let others = [Some(node), node.get("assumed")]
            .into_iter()
            .flatten()
            .filter_map(|node| node.get("others"));
        let others: Vec<Node> = others.flat_map(Node::items).collect();
        if others.len() > MAX_OTHERS {
            return node.fault(format!(
                "a rule may offer at most {MAX_OTHERS} other values"
            ));
        }
        let borrow = node.get("borrow").and_then(Node::flag) == Some(true);
        let silent = match node.get("silent") {
            Some(silent) if borrow => silent.fault("give either `silent` or `borrow`, not both"),
            Some(silent) => self.value(silent, rule).map(|(value, _)| value),
            None => rule
                .default()
                .filter(|_| !borrow && matches!(rule.need, Need::Silent(_))),
        };
        Some(Entry {
            described: self.statement(node, Text::Description, Some(rule)),
            quoted: self.statement(node, Text::Quotation, Some(rule)),
            emended: node
                .get("emended")
                .and_then(|node| self.decision(node.with_keys(&["value", "says", "why"])?, rule)),
            assumed: node.get("assumed").and_then(|node| {
                self.decision(node.with_keys(&["value", "says", "why", "others"])?, rule)
            }),
            others: others
                .into_iter()
                .filter_map(|other| Some(self.value(other, rule)?.0))
                .collect(),
            notes: self.notes(node),
            offset: node.offset,
            silent,
            ..self.blank(rule)
        })
    }

    fn convention(&self, rule: &'static Rule) -> Option<Entry> {
        let Need::Convention { why, .. } = rule.need else {
            return None;
        };
        let value = rule.default()?;
        let assumed = Decision {
            says: rule.words(&value, &self.names).ok()?,
            value,
            why: self.names.fill(why),
        };
        Some(Entry {
            assumed: Some(assumed),
            ..self.blank(rule)
        })
    }

    fn blank(&self, rule: &'static Rule) -> Entry {
        Entry {
            rule: Some(rule),
            ..blank(rule.name, self.names.fill(rule.title), rule.topic)
        }
    }

    fn unplayed(&self, node: Node) -> Option<Entry> {
        node.with_keys(&["title", "topic", "why", "described", "quoted", "notes"])?;
        if self.family.rule(node.key).is_some() {
            return node.fault(format!(
                "the engine has a rule `{}`; put it under [rules], or choose another name",
                node.key
            ));
        }
        if !node
            .key
            .chars()
            .all(|letter| letter.is_ascii_alphanumeric() || letter == '-')
            || node.key.is_empty()
        {
            return node.fault("name a rule with letters, digits and hyphens");
        }
        if node.get("described").or(node.get("quoted")).is_none() {
            return node.fault(format!("`{}` needs `described` or `quoted`", node.key));
        }
        let (title, topic) = (
            node.require("title").and_then(Node::text),
            node.require("topic").and_then(Node::choice),
        );
        Some(Entry {
            unplayed: node.require("why").and_then(Node::text),
            described: self.statement(node, Text::Description, None),
            quoted: self.statement(node, Text::Quotation, None),
            notes: self.notes(node),
            offset: node.offset,
            ..blank(node.key, title?, topic?)
        })
    }

    fn statement(&self, parent: Node, text: Text, rule: Option<&Rule>) -> Option<Statement> {
        let keys: &[&str] = if rule.is_some() {
            &["value", "says", "unplayable", "words", "at"]
        } else {
            &["says", "words", "at"]
        };
        let node = parent.get(key_of(text))?.with_keys(keys)?;
        let anchors = self.required_anchors(node, text);
        let unplayable = node.get("unplayable").and_then(Node::text);
        let (value, says) = match rule {
            Some(rule) if unplayable.is_none() => {
                let (value, words) = self.value(node.require("value")?, rule)?;
                (
                    Some(value),
                    node.get("says").and_then(Node::text).unwrap_or(words),
                )
            }
            Some(_) if node.get("value").is_some() => {
                return node.fault("what is `unplayable` has no `value`; put it in `says`");
            }
            _ => (None, node.require("says")?.text()?),
        };
        Some(Statement {
            value,
            says: says.trim_end_matches('.').to_owned(),
            unplayable,
            anchors,
        })
    }

    fn decision(&self, node: Node, rule: &Rule) -> Option<Decision> {
        let why = node.require("why").and_then(Node::text);
        let (value, words) = self.value(node.require("value")?, rule)?;
        let says = node.get("says").and_then(Node::text).unwrap_or(words);
        Some(Decision {
            value,
            says: says.trim_end_matches('.').to_owned(),
            why: why?,
        })
    }

    /// A value, and the same in plain words.
    fn value(&self, node: Node, rule: &Rule) -> Option<(Value, String)> {
        let value = node.value()?;
        match (rule.words(&value, &self.names), &rule.kind, value.as_str()) {
            (Ok(words), ..) => Some((value, words)),
            (Err(_), Kind::Choice(choices), Some(name)) => {
                let hint = suggestion(name, choices.iter().map(|(name, _)| *name));
                node.fault(format!("{value} is not a value of `{}`; {hint}", rule.name))
            }
            (Err(message), ..) => node.fault(message),
        }
    }

    fn required_anchors(&self, node: Node, text: Text) -> Vec<Anchor> {
        if self.has_record
            && ["words", "at"]
                .iter()
                .all(|key| node.get(key).is_none_or(|list| list.items().is_empty()))
        {
            node.fault::<()>(format!(
                "give the `words` of the {text} that say this, or their position with `at`"
            ));
        }
        self.anchors(node, text)
    }

    fn anchors(&self, node: Node, text: Text) -> Vec<Anchor> {
        let listed = |key| {
            node.get(key)
                .map(Node::items)
                .unwrap_or_default()
                .into_iter()
        };
        let words = listed("words").filter_map(Node::text).map(Anchor::Words);
        words
            .chain(listed("at").filter_map(|at| self.position(at, text)))
            .collect()
    }

    fn position(&self, node: Node, text: Text) -> Option<Anchor> {
        let written = node.text()?;
        let range = written
            .split_once('-')
            .and_then(|(start, end)| Some(start.parse().ok()?..end.parse().ok()?));
        let Some(characters) = range.filter(|range: &std::ops::Range<usize>| !range.is_empty())
        else {
            return node.fault(format!(
                "\"{written}\" is not a position such as \"120-145\""
            ));
        };
        match self.fingerprints.and_then(|node| node.get(&text.to_string())) {
            Some(fingerprint) => Some(Anchor::Position { characters, fingerprint: fingerprint.text()? }),
            None => node.fault(format!("a position needs `{text}` under [fingerprints], so that a change to the text is noticed")),
        }
    }

    fn notes(&self, parent: Node) -> Vec<Note> {
        let note = |node: Node| {
            node.with_keys(&["kind", "text", "described", "quoted"])?;
            let anchors = Text::BOTH.into_iter().flat_map(|text| {
                let place = node
                    .get(key_of(text))
                    .and_then(|place| place.with_keys(&["words", "at"]));
                place
                    .into_iter()
                    .flat_map(move |place| self.anchors(place, text))
                    .map(move |anchor| (text, anchor))
            });
            let kind = node
                .get("kind")
                .and_then(Node::choice)
                .unwrap_or(NoteKind::Remark);
            Some(Note {
                anchors: anchors.collect(),
                kind,
                text: node.require("text")?.text()?,
            })
        };
        parent
            .get("notes")
            .into_iter()
            .flat_map(Node::items)
            .filter_map(note)
            .collect()
    }

    /// Their titles and counted values wait until the game has been built.
    fn counts(&self, parent: Node) -> Vec<Count> {
        parent.with_keys(&["described", "quoted"]);
        let count = |text| {
            let node = parent
                .get(key_of(text))?
                .with_keys(&["value", "words", "at"])?;
            let stated = node
                .require("value")?
                .value()?
                .as_integer()
                .and_then(|number| number.try_into().ok());
            Some(Count {
                stated: stated.or_else(|| node.fault("a count is a whole number"))?,
                anchors: self.required_anchors(node, text),
                name: parent.key.to_owned(),
                title: String::new(),
                counted: 0,
                offset: parent.offset,
                text,
            })
        };
        Text::BOTH.into_iter().filter_map(count).collect()
    }
}

fn blank(name: &str, title: String, topic: Topic) -> Entry {
    Entry {
        name: name.to_owned(),
        title,
        topic,
        rule: None,
        unplayed: None,
        described: None,
        quoted: None,
        emended: None,
        assumed: None,
        others: Vec::new(),
        silent: None,
        notes: Vec::new(),
        offset: 0,
    }
}
