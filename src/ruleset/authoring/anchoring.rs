//! Sets a ruleset file's anchors against its record's texts.

use toml_edit::{Array, Document, DocumentMut, Item, Table, TableLike, Value};

use crate::ruleset::{Fault, Text, Texts};
use crate::text::anchor::{Anchor, collapsed, fingerprint};

/// Each anchor that is not in the record, at its line. `file` has passed `Ruleset::parse`.
pub fn lost_anchors(file: &str, texts: Texts) -> Vec<Fault> {
    let Ok(document) = Document::parse(file) else {
        return Vec::new();
    };
    let mut faults = Vec::new();
    let mut fault = |value: &Value, message: String| {
        faults.push(Fault::at(
            file,
            value.span().map_or(0, |span| span.start),
            message,
        ));
    };
    for text in Text::BOTH {
        let given = document
            .get("fingerprints")
            .and_then(|all| all.get(text.to_string()))
            .and_then(Item::as_value);
        if let Some(given) =
            given.filter(|given| given.as_str() != Some(&fingerprint(texts.of(text))))
        {
            fault(
                given,
                format!(
                    "the record's {text} has changed since these positions were taken; give `words` again"
                ),
            );
        }
    }
    let mut statements = Vec::new();
    find_statements(document.as_item(), &mut statements);
    for (text, statement) in statements {
        let field = texts.of(text);
        for value in listed(statement.get("words")) {
            let words = value.as_str().unwrap_or_default();
            if Anchor::Words(words.to_owned()).locate(field).is_none() {
                fault(value, lost_words(words, text, texts));
            }
        }
        let length = collapsed(field).chars().count();
        for value in listed(statement.get("at")) {
            let end = value
                .as_str()
                .and_then(|at| at.split_once('-')?.1.parse::<usize>().ok());
            if end.is_some_and(|end| end > length) {
                fault(
                    value,
                    format!(
                        "this position lies past the end of the {text}, which has {length} characters"
                    ),
                );
            }
        }
    }
    faults.sort();
    faults
}

fn lost_words(words: &str, text: Text, texts: Texts) -> String {
    let lost = format!("the {text} does not have the words “{words}”");
    if Anchor::Words(words.to_owned())
        .locate(texts.of(text.other()))
        .is_some()
    {
        return format!("{lost}, though the {} does", text.other());
    }
    let wanted: String = collapsed(words).chars().take(200).collect();
    let field: Vec<&str> = texts.of(text).split_whitespace().take(5_000).collect();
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

fn find_statements<'a>(item: &'a Item, found: &mut Vec<(Text, &'a dyn TableLike)>) {
    let tables: Vec<&dyn TableLike> = match item {
        Item::ArrayOfTables(tables) => tables.iter().map(|table| table as _).collect(),
        Item::Value(Value::Array(values)) => values
            .iter()
            .filter_map(Value::as_inline_table)
            .map(|table| table as _)
            .collect(),
        other => other.as_table_like().into_iter().collect(),
    };
    for (key, child) in tables.into_iter().flat_map(TableLike::iter) {
        match text_of(key).zip(child.as_table_like()) {
            Some(statement) => found.push(statement),
            None => find_statements(child, found),
        }
    }
}

/// The file with positions in place of `words`, so that it copies nothing from the record.
pub fn by_position(file: &str, texts: Texts) -> Result<String, Vec<Fault>> {
    let lost = lost_anchors(file, texts);
    if !lost.is_empty() {
        return Err(lost);
    }
    let mut document: DocumentMut = file
        .parse()
        .map_err(|error| vec![Fault::at(file, 0, format!("{error}"))])?;
    let mut rewriter = Rewriter {
        texts,
        used: Vec::new(),
    };
    toml_edit::visit_mut::VisitMut::visit_document_mut(&mut rewriter, &mut document);
    for text in Text::BOTH
        .into_iter()
        .filter(|text| rewriter.used.contains(text))
    {
        let mut first = Table::new();
        first.set_position(Some(0));
        let all = document.entry("fingerprints").or_insert(Item::Table(first));
        all[text.to_string()] = toml_edit::value(fingerprint(texts.of(text)));
    }
    let anchored = document.to_string();
    Ok(anchored
        .split_inclusive('\n')
        .filter(|line| !line.starts_with(super::QUOTING_COMMENT))
        .collect())
}

struct Rewriter<'a> {
    texts: Texts<'a>,
    used: Vec<Text>,
}

impl toml_edit::visit_mut::VisitMut for Rewriter<'_> {
    fn visit_table_like_kv_mut(&mut self, key: toml_edit::KeyMut, node: &mut Item) {
        let Some((text, statement)) = text_of(key.get()).zip(node.as_table_like_mut()) else {
            return toml_edit::visit_mut::visit_table_like_kv_mut(self, key, node);
        };
        let Some(words) = statement.remove("words") else {
            return;
        };
        let field = collapsed(self.texts.of(text));
        let position = |words: &Value| {
            let bytes = Anchor::Words(words.as_str()?.to_owned()).locate(&field)?;
            Some(format!(
                "{}-{}",
                field[..bytes.start].chars().count(),
                field[..bytes.end].chars().count()
            ))
        };
        let earlier = listed(statement.get("at"))
            .into_iter()
            .filter_map(Value::as_str)
            .map(str::to_owned);
        let mut positions: Vec<String> = earlier
            .chain(listed(Some(&words)).into_iter().filter_map(position))
            .collect();
        let at = if positions.len() == 1 {
            positions.remove(0).into()
        } else {
            Value::Array(Array::from_iter(positions))
        };
        statement.insert("at", Item::Value(at));
        statement.fmt();
        self.used.push(text);
    }
}

fn text_of(key: &str) -> Option<Text> {
    Text::BOTH.into_iter().find(|text| text.key() == key)
}

/// One value, or each of a list.
fn listed(item: Option<&Item>) -> Vec<&Value> {
    match item.and_then(Item::as_value) {
        Some(Value::Array(values)) => values.iter().collect(),
        one => one.into_iter().collect(),
    }
}
