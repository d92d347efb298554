//! A ruleset's file as plain data, and the way back that changes only what differs, so that comments and layout stay.

use itertools::Itertools;
use serde_json::{Map, Value as Data};
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, TableLike, Value};

use crate::ruleset::Fault;

/// New tables are written under headings down to `[rules.NAME]`, and in braces below that.
const HEADED: usize = 2;

pub fn as_data(text: &str) -> Result<Data, String> {
    let table: toml::Table = text.parse().map_err(|error: toml::de::Error| {
        let fault = Fault::at(text, error.span().map_or(0, |at| at.start), error.message());
        format!("This cannot be read as a ruleset file: {fault}.")
    })?;
    serde_json::to_value(table).map_err(|error| error.to_string())
}

/// Its own record, and those that the passages of a reconstruction name.
pub fn records_named(data: &Data) -> Vec<String> {
    let inside: Vec<&Data> = match data {
        Data::Object(table) => table.values().collect(),
        Data::Array(items) => items.iter().collect(),
        _ => Vec::new(),
    };
    let own = ["evidence", "record"].map(|key| data[key].as_str().map(str::to_owned));
    let inside = inside.into_iter().flat_map(records_named);
    own.into_iter().flatten().chain(inside).unique().collect()
}

pub fn rewritten(text: &str, wanted: &Data) -> Result<String, String> {
    let (Data::Object(old), Data::Object(new)) = (as_data(text)?, wanted) else {
        return Err("A ruleset is a table of keys and values.".to_owned());
    };
    let mut document: DocumentMut = text.parse().map_err(|error| format!("{error}"))?;
    rewrite_table(document.as_table_mut(), &old, new, 0);
    Ok(document.to_string())
}

fn rewrite_table(
    table: &mut dyn TableLike,
    old: &Map<String, Data>,
    new: &Map<String, Data>,
    depth: usize,
) {
    for key in old.keys() {
        if new.get(key).is_none_or(Data::is_null) {
            table.remove(key);
        }
    }
    for (key, wanted) in new.iter().filter(|(_, wanted)| !wanted.is_null()) {
        match (table.get_mut(key), old.get(key)) {
            (Some(item), Some(old)) => rewrite(item, old, wanted, depth + 1),
            _ => drop(table.insert(key, item(wanted, depth + 1))),
        }
    }
}

fn rewrite(place: &mut Item, old: &Data, new: &Data, depth: usize) {
    match (&mut *place, old, new) {
        _ if is_same(old, new) => {}
        (Item::Table(table), Data::Object(old), Data::Object(new)) => {
            rewrite_table(table, old, new, depth);
        }
        (Item::Value(Value::InlineTable(table)), Data::Object(old), Data::Object(new)) => {
            rewrite_table(table, old, new, HEADED);
            if !old.keys().eq(new.keys()) {
                table.fmt();
            }
        }
        (Item::ArrayOfTables(tables), Data::Array(old), Data::Array(new))
            if !new.is_empty() && new.iter().all(Data::is_object) =>
        {
            *tables = rewrite_tables(tables, old, new);
        }
        (Item::Value(own), ..) => {
            let decor = own.decor().clone();
            *own = value(new);
            *own.decor_mut() = decor;
        }
        _ => *place = Item::Value(value(new)),
    }
}

/// Tables such as `[[notes]]` keep their comments when others are added or taken out.
fn rewrite_tables(tables: &ArrayOfTables, old: &[Data], new: &[Data]) -> ArrayOfTables {
    let one = |(index, wanted): (usize, &Data)| {
        let kept = if old.len() == new.len() {
            Some(index)
        } else {
            old.iter().position(|own| is_same(own, wanted))
        };
        let kept =
            kept.and_then(|at| Some((tables.get(at)?.clone(), old[at].as_object()?.clone())));
        let (mut table, old) = kept.unwrap_or_default();
        rewrite_table(&mut table, &old, wanted.as_object()?, HEADED);
        Some(table)
    };
    new.iter().enumerate().filter_map(one).collect()
}

/// A browser does not tell 1.0 from 1.
fn is_same(one: &Data, other: &Data) -> bool {
    match (one, other) {
        (Data::Number(one), Data::Number(other)) => one.as_f64() == other.as_f64(),
        (Data::Array(one), Data::Array(other)) => {
            one.len() == other.len() && one.iter().zip(other).all(|(a, b)| is_same(a, b))
        }
        (Data::Object(one), Data::Object(others)) => {
            one.len() == others.len() && one.iter().all(|(key, own)| is_same(own, &other[key]))
        }
        _ => one == other,
    }
}

fn item(data: &Data, depth: usize) -> Item {
    match data {
        Data::Object(keys) if depth <= HEADED => {
            let mut table = Table::new();
            table.set_implicit(depth < HEADED);
            rewrite_table(&mut table, &Map::new(), keys, depth);
            Item::Table(table)
        }
        _ => Item::Value(value(data)),
    }
}

fn value(data: &Data) -> Value {
    match data {
        Data::Null => "".into(),
        Data::Bool(flag) => (*flag).into(),
        Data::Number(number) => match number.as_i64() {
            Some(whole) => whole.into(),
            None => number.as_f64().unwrap_or_default().into(),
        },
        Data::String(text) => text.into(),
        Data::Array(items) => items.iter().map(value).collect::<Array>().into(),
        Data::Object(keys) => {
            let keys = keys.iter().filter(|(_, own)| !own.is_null());
            let keys = keys.map(|(key, own)| (key.as_str(), value(own)));
            keys.collect::<InlineTable>().into()
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    const FILE: &str = r#"# Made by hand.
id = "test" # its id
novelty = { kept = 1.0 }

# The prey.
[rules.prey]
described.value = 12 # counted twice
described.words = 'twelve'

# First note.
[[notes]]
text = "One"

# Second note.
[[notes]]
text = "Two"
"#;

    #[test]
    fn an_edit_changes_nothing_else_in_the_file() {
        let mut data = as_data(FILE).unwrap();
        data["novelty"]["kept"] = json!(1);
        assert_eq!(rewritten(FILE, &data).unwrap(), FILE);
        data["rules"]["prey"]["described"]["value"] = json!(13);
        assert_eq!(rewritten(FILE, &data).unwrap(), FILE.replace("12", "13"));
    }

    #[test]
    fn what_is_added_or_taken_out_reads_back_and_leaves_the_other_comments() {
        let mut data = as_data(FILE).unwrap();
        data["notes"] = json!([{ "text": "Two" }, { "text": "Three\n\"" }, { "text": "Four" }]);
        data["rules"]["first"] = json!({ "assumed": { "value": ["a", 1.5], "why": "A test" } });
        data["custom"] = json!({ "own": { "title": "Own" } });
        data["turned"] = json!(90);
        let text = rewritten(FILE, &data).unwrap();
        assert!(is_same(&as_data(&text).unwrap(), &data), "{text}");
        for kept in [
            "# The prey.",
            "# Second note.",
            "[rules.first]",
            "[custom.own]",
        ] {
            assert!(text.contains(kept), "{kept} is not in {text}");
        }
    }
}
