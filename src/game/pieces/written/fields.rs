//! Reads the tables and lists of a value, and says what is wrong with them.

use std::str::FromStr;

use itertools::Itertools;
use strum::VariantNames;
use toml::Table;

use super::Region;
use crate::rule::{Value, listed};

/// A table with no keys but the known ones.
pub struct Fields<'a>(&'a Table);

impl<'a> Fields<'a> {
    pub fn of(value: &'a Value, keys: &[&str]) -> Result<Fields<'a>, String> {
        let known = || listed(keys.iter().map(|key| format!("`{key}`")), "or");
        let table = value
            .as_table()
            .ok_or_else(|| format!("{value} is not a table in braces, with {}", known()))?;
        match table.keys().find(|key| !keys.contains(&key.as_str())) {
            Some(key) => Err(format!(
                "`{key}` has no meaning in {value}; use {}",
                known()
            )),
            None => Ok(Fields(table)),
        }
    }

    pub fn get(&self, key: &str) -> Option<&'a Value> {
        self.0.get(key)
    }

    pub fn require(&self, key: &str) -> Result<&'a Value, String> {
        let missing = || format!("{} needs `{key}`", Value::Table(self.0.clone()));
        self.get(key).ok_or_else(missing)
    }

    pub fn flag(&self, key: &str) -> Result<bool, String> {
        self.get(key).map_or(Ok(false), |value| {
            let wrong = || format!("`{key}` is true or false, not {value}");
            value.as_bool().ok_or_else(wrong)
        })
    }

    /// From 1.
    pub fn number(&self, key: &str) -> Result<Option<u8>, String> {
        self.get(key).map(|value| number(value, 1)).transpose()
    }

    pub fn words(&self, key: &str) -> Result<Vec<String>, String> {
        self.get(key).map_or(Ok(Vec::new()), words)
    }

    pub fn region(&self, key: &str) -> Result<Region, String> {
        self.get(key).map_or(Ok(Region::Anywhere), Region::read)
    }
}

/// One thing stands for a list of one, and `false` for an empty list.
pub fn items(value: &Value, most: usize) -> Result<&[Value], String> {
    match value {
        Value::Array(items) if items.len() > most => {
            Err(format!("this list may have at most {most} items"))
        }
        Value::Array(items) => Ok(items),
        Value::Boolean(false) => Ok(&[]),
        one => Ok(std::slice::from_ref(one)),
    }
}

pub fn number(value: &Value, least: u8) -> Result<u8, String> {
    let number = value.as_integer().and_then(|number| number.try_into().ok());
    number
        .filter(|number| (least..=250).contains(number))
        .ok_or_else(|| format!("{value} is not a whole number from {least} to 250"))
}

pub fn word(value: &Value) -> Result<&str, String> {
    let is_name = |word: &&str| !word.is_empty() && !word.contains(['{', '}']);
    let wrong = || format!("{value} is not a name in quotation marks");
    value.as_str().filter(is_name).ok_or_else(wrong)
}

/// Names of kinds or of points, sorted, since their order means nothing.
pub fn words(value: &Value) -> Result<Vec<String>, String> {
    let words: Vec<&str> = items(value, 255)?.iter().map(word).try_collect()?;
    Ok(words.into_iter().sorted().dedup().map_into().collect())
}

/// A table of numbers by kind of piece, sorted.
pub fn numbers_by_kind(value: &Value) -> Result<Vec<(String, u8)>, String> {
    let wrong = || format!("{value} is not a table such as {{ rook = 2, pawn = 8 }}");
    let table = value.as_table().ok_or_else(wrong)?;
    let read = |(kind, count): (&String, &Value)| Ok((kind.clone(), number(count, 0)?));
    let mut numbers: Vec<(String, u8)> = table.iter().map(read).collect::<Result<_, String>>()?;
    numbers.sort();
    Ok(numbers)
}

pub fn choice<T: FromStr + VariantNames>(value: &Value) -> Result<T, String> {
    let chosen = value.as_str().and_then(|word| word.parse().ok());
    chosen.ok_or_else(|| none_of(value, T::VARIANTS))
}

pub fn none_of(value: &Value, known: &[&str]) -> String {
    let known = known.iter().map(|word| format!("\"{word}\""));
    format!("{value} is not one of {}", listed(known, "or"))
}
