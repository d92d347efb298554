//! What one revision of a ruleset changes in another, in sentences.

use itertools::Itertools;

use super::{Entry, Note, Ruleset, Text};
use crate::rule::{Need, Rule, Value, listed, write_value};
use crate::text::anchor::{Anchor, Written};

/// One thing that a ruleset says.
#[derive(Default)]
struct Item<'a> {
    /// The same in each revision, whatever its pieces are called.
    key: String,
    label: String,
    says: String,
    /// All of it, since two values may have one sentence.
    value: String,
    why: &'a str,
    anchors: Vec<&'a Anchor>,
}

pub fn difference(old: Option<&Ruleset>, new: &Ruleset) -> Vec<String> {
    let Some(old) = old else {
        // Its own pages count its rules, with those that play needs and it leaves out.
        if new.is_reconstruction() {
            return vec![format!("A new reconstruction of {}.", new.game)];
        }
        let rules = new
            .entries
            .iter()
            .filter(|entry| entry.is_written())
            .count();
        let plural = if rules == 1 { "" } else { "s" };
        return vec![format!(
            "A new ruleset for {}, with {rules} rule{plural}.",
            new.game
        )];
    };
    let (before, after) = (items(old), items(new));
    let mut sentences = Vec::new();
    for item in &after {
        match before.iter().find(|own| own.key == item.key) {
            Some(earlier) => sentences.extend(changes(earlier, item)),
            None => sentences.push(format!("{}: “{}” is added.", item.label, item.says)),
        }
    }
    let gone = before
        .iter()
        .filter(|item| after.iter().all(|own| own.key != item.key));
    sentences.extend(gone.map(|item| format!("{}: “{}” is taken out.", item.label, item.says)));
    if sentences.is_empty() && old.revision != new.revision {
        let table = |ruleset: &Ruleset| ruleset.text.parse::<toml::Table>().ok();
        let sentence = if old.is_masked() || new.is_masked() {
            "Nothing differs that can be shown."
        } else if table(old) == table(new) {
            "Only the comments or the layout of its file differ."
        } else {
            "Its file is written differently, with the same rules and words."
        };
        sentences.push(sentence.to_owned());
    }
    sentences
}

fn changes(old: &Item, new: &Item) -> Vec<String> {
    let mut changes = Vec::new();
    let is_short = |item: &Item| item.value.len() <= 80 && !item.value.contains('{');
    if old.says != new.says {
        changes.push(format!("“{}” becomes “{}”", old.says, new.says));
    } else if old.value != new.value && is_short(old) && is_short(new) {
        changes.push(format!("{} becomes {}", old.value, new.value));
    } else if old.value != new.value {
        changes.push(format!(
            "it is still “{}”, but its details differ",
            new.says
        ));
    }
    if old.why != new.why {
        changes.push(match new.why.trim_end_matches('.') {
            "" => "its reason is taken out".to_owned(),
            why => format!("the reason is now “{why}”"),
        });
    }
    let written = |item: &Item| -> Vec<Written> {
        item.anchors.iter().map(|own| own.written.clone()).collect()
    };
    let pins = old
        .anchors
        .iter()
        .zip(&new.anchors)
        .map(|(old, new)| (&old.pin, &new.pin));
    if written(old) != written(new) {
        let copies: Option<Vec<&str>> = new.anchors.iter().map(|own| own.copy()).collect();
        changes.push(match copies {
            Some(none) if none.is_empty() => "it no longer rests on any words".to_owned(),
            Some(words) => format!("it now rests on “{}”", words.join("” and “")),
            None => "its words are pointed out anew".to_owned(),
        });
    } else if { pins }.any(|(old, new)| old.is_some() && new.is_some() && old != new) {
        changes.push("it is confirmed against the record’s new words".to_owned());
    }
    changes
        .iter()
        .map(|change| format!("{}: {change}.", new.label))
        .collect()
}

impl<'a> Item<'a> {
    fn new(key: &str, label: &str, says: impl ToString) -> Self {
        Self {
            key: key.to_owned(),
            label: label.to_owned(),
            says: says.to_string().trim_end_matches('.').to_owned(),
            ..Self::default()
        }
    }

    /// Notes have no names, so each is known by what it says.
    fn of_note(owner: &str, label: &str, note: &'a Note) -> Self {
        Self {
            value: format!("a note of the kind {}", note.kind),
            anchors: note.anchors.iter().map(|(_, anchor)| anchor).collect(),
            ..Self::new(&format!("{owner} note {}", note.text), label, &note.text)
        }
    }
}

fn items(ruleset: &Ruleset) -> Vec<Item<'_>> {
    let sides = ruleset
        .names
        .0
        .iter()
        .map(|side| format!("{} ({})", side.name, side.pieces));
    let examined = Text::BOTH.into_iter().filter(|&text| {
        ruleset
            .entries
            .iter()
            .any(|own| own.examined[text as usize])
    });
    let head = [
        ("Title", ruleset.title.clone()),
        ("Author", ruleset.author.clone()),
        ("Who read the rules", ruleset.labelled.clone()),
        ("Game", Some(ruleset.game.clone())),
        ("Record", ruleset.evidence.clone()),
        ("Family", Some(ruleset.family.name.to_owned())),
        ("Sides", Some(listed(sides, "and"))),
        (
            "The record’s only text",
            ruleset.only.map(|text| text.to_string()),
        ),
        (
            "Texts examined",
            Some(listed(examined, "and")).filter(|all| !all.is_empty()),
        ),
        (
            "Board turned",
            (ruleset.turned != 0).then(|| format!("{} degrees clockwise", ruleset.turned)),
        ),
    ];
    let head = head
        .into_iter()
        .filter_map(|(label, says)| Some(Item::new(label, label, says?)));
    let mut items: Vec<Item> = head.collect();
    items.extend(ruleset.names.kinds().iter().map(|kind| Item {
        value: format!("{kind:?}"),
        ..Item::new(&format!("kind {}", kind.id), "Kind of piece", &kind.name)
    }));
    for entry in &ruleset.entries {
        items.extend(of_entry(ruleset, entry));
    }
    items.extend(ruleset.variants.iter().map(|own| {
        let values = own
            .values
            .iter()
            .map(|(rule, value)| ruleset.says(rule, value))
            .join("; ");
        Item {
            value: own
                .values
                .iter()
                .map(|(rule, value)| format!("{rule} = {}", write_value(value)))
                .join(", "),
            why: &own.grounds.text,
            anchors: own
                .grounds
                .anchors
                .iter()
                .map(|(_, anchor)| anchor)
                .collect(),
            ..Item::new(
                &format!("variant {}", own.name),
                "Variant",
                format!("{}: {values}", own.title),
            )
        }
    }));
    items.extend(ruleset.counts.iter().map(|count| Item {
        anchors: count.anchors.iter().collect(),
        ..Item::new(
            &format!("count {} {}", count.name, count.text),
            &format!("{}, as the {} counts", count.title, count.text),
            count.stated,
        )
    }));
    items.extend(
        ruleset
            .notes
            .iter()
            .map(|note| Item::of_note("record", "A note on the record", note)),
    );
    // Several may be set aside for one reason.
    for (_, asides) in &ruleset
        .asides
        .iter()
        .sorted_by_key(|own| &own.text)
        .chunk_by(|own| &own.text)
    {
        let each = asides.map(|aside| Item::of_note("aside", "Set aside", aside));
        items.extend(each.reduce(|mut first, other| {
            first.anchors.extend(other.anchors);
            first
        }));
    }
    items
        .into_iter()
        .unique_by(|item| item.key.clone())
        .collect()
}

fn of_entry<'a>(ruleset: &Ruleset, entry: &'a Entry) -> Vec<Item<'a>> {
    let item = |part: &str, says: &str, value: Option<&Value>| Item {
        value: value.map_or_else(|| "a rule that cannot be played".to_owned(), write_value),
        ..Item::new(
            &format!("rule {} {part}", entry.name),
            &format!("{}, {part}", entry.title),
            says,
        )
    };
    let mut items = Vec::new();
    if entry.rule.is_none() || entry.is_custom() {
        items.push(Item {
            value: format!("the topic {}", entry.topic),
            why: entry.unplayed.as_deref().unwrap_or_default(),
            ..Item::new(
                &format!("rule {} {}", entry.name, entry.is_custom()),
                if entry.is_custom() {
                    "Custom rule"
                } else {
                    "Rule that is not played"
                },
                &entry.title,
            )
        });
    }
    for text in Text::BOTH {
        items.extend(entry.statement(text).map(|own| Item {
            why: own.unplayable.as_deref().unwrap_or_default(),
            anchors: own.anchors.iter().collect(),
            ..item(&format!("as {}", text.key()), &own.says, own.value.as_ref())
        }));
    }
    items.extend(entry.support.as_ref().map(|own| {
        Item {
            why: own.why.as_deref().unwrap_or_default(),
            anchors: own
                .passages
                .iter()
                .flat_map(|passage| &passage.anchors)
                .collect(),
            ..item(
                &own.footing.words().to_lowercase(),
                &own.says,
                own.value.as_ref(),
            )
        }
    }));
    let records = entry
        .passages()
        .iter()
        .map(|own| format!("the {} of {}", own.text, own.record));
    items.extend(
        Some(listed(records, "and"))
            .filter(|all| !all.is_empty())
            .map(|all| item("taken from", &all, None)),
    );
    for (part, authored) in [("emended", &entry.emended), ("assumed", &entry.assumed)] {
        items.extend(authored.as_ref().map(|own| Item {
            why: &own.why,
            ..item(part, &own.says, Some(&own.value))
        }));
    }
    for other in &entry.others {
        let says = ruleset.says(&entry.name, other);
        items.push(Item {
            key: format!("rule {} other {}", entry.name, write_value(other)),
            ..item("another value to try", &says, Some(other))
        });
    }
    let usual = entry
        .rule
        .filter(|rule| matches!(rule.need, Need::Silent(_)))
        .and_then(Rule::default);
    if entry.is_written() && entry.support.is_none() && entry.silent != usual {
        let says = entry
            .silent
            .as_ref()
            .map(|value| ruleset.says(&entry.name, value));
        let says = says.as_deref().unwrap_or("As the other text has it");
        items.push(item("where a text is silent", says, entry.silent.as_ref()));
    }
    let label = format!("{}, a note", entry.title);
    items.extend(
        entry
            .notes
            .iter()
            .map(|note| Item::of_note(&format!("rule {}", entry.name), &label, note)),
    );
    items
}
