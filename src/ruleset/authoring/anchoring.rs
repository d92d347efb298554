//! Sets a ruleset file's anchors against its record's texts, and writes them anew.

use toml_edit::{Array, Document, DocumentMut, Item, Table, TableLike, Value};

use crate::ruleset::{Anchored, Fault, Ruleset, Text, Texts};
use crate::text::Span;
use crate::text::anchor::{
    Anchor, Folded, Pin, Place, Written, characters, fingerprint, first_place,
};
use crate::text::one_line;

/// Each anchor that is not current in one of its records, at its line.
pub fn lost_anchors(ruleset: &Ruleset, record: &str, texts: Texts) -> Vec<Fault> {
    lost_among(ruleset, record, texts, &|_, _| true)
}

pub fn lost_among(
    ruleset: &Ruleset,
    record: &str,
    texts: Texts,
    is_wanted: &dyn Fn(&Anchored, &Anchor) -> bool,
) -> Vec<Fault> {
    let (document, folded) = (Document::parse(ruleset.text()).ok(), texts.folded());
    let mut faults = Vec::new();
    for anchored in ruleset.anchored_in(record) {
        let table = document.as_ref().and_then(|document| {
            let mut keys = anchored.path.split('.');
            keys.try_fold(document.as_item(), |item, key| match step(item, key) {
                Step::Key => item.get(key),
                Step::Index(index) => item.get(index),
                Step::Stay => Some(item),
            })
        });
        let mut written = ["words", "at"]
            .into_iter()
            .flat_map(|key| listed(table.and_then(|table| table.get(key))));
        for &anchor in &anchored.anchors {
            let offset = written
                .next()
                .and_then(Value::span)
                .map_or(0, |span| span.start);
            let loss = loss(
                anchor,
                anchored.text,
                folded.of(anchored.text),
                folded.of(anchored.text.other()),
            );
            let loss = loss.filter(|_| is_wanted(&anchored, anchor));
            let loss = loss.map(|message| match ruleset.is_reconstruction() {
                true => format!("in {record}, {message}"),
                false => message,
            });
            faults.extend(loss.map(|message| Fault::at(ruleset.text(), offset, message)));
        }
    }
    faults.sort();
    Fault::located(faults, ruleset.text())
}

fn loss(anchor: &Anchor, text: Text, field: &Folded, other: &Folded) -> Option<String> {
    Some(match (anchor.place(field), &anchor.written) {
        (Place::Current(_), _) => return None,
        (Place::SentenceChanged(words), _) => format!(
            "the record's {text} has changed around these words, and reads “{}”; if the rule holds, give its `words` again, with no `sentence`",
            one_line(field.sentence(words).of(field.text))
        ),
        (Place::Gone, Written::Words(words)) => lost_words(words, text, field, other),
        (
            Place::Gone,
            Written::Position {
                fingerprint: seen, ..
            },
        ) if anchor.pin.is_none() && *seen == Some(fingerprint(field.text)) => {
            let length = one_line(field.text).chars().count();
            format!("this position lies past the end of the {text}, which has {length} characters")
        }
        (Place::Gone, Written::Position { .. }) => {
            format!(
                "the record's {text} has changed since this position was taken; give `words` again"
            )
        }
    })
}

fn lost_words(words: &str, text: Text, field: &Folded, other: &Folded) -> String {
    let lost = format!("the {text} does not have the words “{words}”");
    if first_place(words, other).current().is_some() {
        return format!("{lost}, though the {} does", text.other());
    }
    let wanted: String = one_line(words).chars().take(200).collect();
    let field: Vec<&str> = field.text.split_whitespace().take(5_000).collect();
    let stretches = field
        .windows(wanted.split(' ').count())
        .map(|stretch| stretch.join(" "));
    let scored = stretches.map(|stretch| {
        (
            strsim::sorensen_dice(&wanted.to_lowercase(), &stretch.to_lowercase()),
            stretch,
        )
    });
    match scored.max_by(|one, other| one.0.total_cmp(&other.0)) {
        Some((likeness, stretch)) if likeness > 0.7 => format!("{lost}; did you mean “{stretch}”?"),
        _ => format!("{lost}; copy them from the record letter for letter"),
    }
}

/// The file with positions and pins in place of `words`, so that it copies nothing from the record.
pub fn by_position(ruleset: &Ruleset, record: &str, texts: Texts) -> Result<String, Vec<Fault>> {
    let lost = lost_anchors(ruleset, record, texts);
    if !lost.is_empty() {
        return Err(lost);
    }
    let (mut document, folded) = (editable(ruleset)?, texts.folded());
    for anchored in ruleset.anchored_in(record) {
        let field = folded.of(anchored.text);
        let spans = anchored
            .anchors
            .iter()
            .filter_map(|anchor| anchor.locate(field));
        write(
            &mut document,
            &anchored.path,
            field,
            &spans.collect::<Vec<_>>(),
            false,
        );
        if ruleset.is_reconstruction() {
            continue;
        }
        let mut first = Table::new();
        first.set_position(Some(0));
        let all = document.entry("fingerprints").or_insert(Item::Table(first));
        all[anchored.text.to_string()] = toml_edit::value(fingerprint(field.text));
    }
    let anchored = document.to_string();
    Ok(anchored
        .split_inclusive('\n')
        .filter(|line| !line.starts_with(super::QUOTING_COMMENT))
        .collect())
}

/// The file with one statement, count or note set on other words. It copies them only if it copied the old ones.
pub fn anchored_anew(
    ruleset: &Ruleset,
    anchored: &Anchored,
    field: &Folded,
    spans: &[Span],
) -> Result<String, Vec<Fault>> {
    let mut document = editable(ruleset)?;
    let copies = anchored
        .anchors
        .iter()
        .all(|anchor| anchor.copy().is_some());
    write(&mut document, &anchored.path, field, spans, copies);
    Ok(document.to_string())
}

/// The file under another id, with the pins of these parts written out.
pub fn copied(ruleset: &Ruleset, id: &str, pinned: &[Anchored]) -> Result<String, Vec<Fault>> {
    let mut document = editable(ruleset)?;
    document["id"] = toml_edit::value(id);
    for anchored in pinned {
        let pins = anchored
            .anchors
            .iter()
            .filter_map(|anchor| anchor.pin.as_ref());
        let pins: Vec<String> = pins.map(Pin::to_string).collect();
        if let Some(table) = table_at(&mut document, &anchored.path).filter(|_| !pins.is_empty()) {
            table.insert("sentence", one_or_list(pins));
        }
    }
    Ok(document.to_string())
}

fn editable(ruleset: &Ruleset) -> Result<DocumentMut, Vec<Fault>> {
    let unreadable = |error| vec![Fault::at(ruleset.text(), 0, format!("{error}"))];
    ruleset.text().parse().map_err(unreadable)
}

fn table_at<'a>(document: &'a mut DocumentMut, path: &str) -> Option<&'a mut dyn TableLike> {
    let item = path
        .split('.')
        .try_fold(document.as_item_mut(), |item, key| match step(item, key) {
            Step::Key => item.get_mut(key),
            Step::Index(index) => item.get_mut(index),
            Step::Stay => Some(item),
        });
    item?.as_table_like_mut()
}

fn write(document: &mut DocumentMut, path: &str, field: &Folded, spans: &[Span], copies: bool) {
    let Some(table) = table_at(document, path) else {
        return;
    };
    let place = |&span: &Span| match characters(field.text, span) {
        _ if copies => one_line(span.of(field.text)),
        characters => format!("{}-{}", characters.start, characters.end),
    };
    let pins = spans
        .iter()
        .filter_map(|&span| Some(Pin::new(field, span)?.to_string()));
    for key in ["words", "at", "sentence"] {
        table.remove(key);
    }
    table.insert(
        if copies { "words" } else { "at" },
        one_or_list(spans.iter().map(place).collect()),
    );
    table.insert("sentence", one_or_list(pins.collect()));
    table.fmt();
}

enum Step {
    Key,
    Index(usize),
    /// A file may give a single note without a list around it.
    Stay,
}

fn step(item: &Item, key: &str) -> Step {
    match key.parse() {
        Ok(index) if !item.is_table_like() => Step::Index(index),
        Ok(0) if item.get(key).is_none() => Step::Stay,
        _ => Step::Key,
    }
}

fn one_or_list(values: Vec<String>) -> Item {
    match values.as_slice() {
        [only] => toml_edit::value(only),
        _ => toml_edit::value(Array::from_iter(values)),
    }
}

fn listed(item: Option<&Item>) -> Vec<&Value> {
    match item.and_then(Item::as_value) {
        Some(Value::Array(values)) => values.iter().collect(),
        one => one.into_iter().collect(),
    }
}
