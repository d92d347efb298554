//! JSON as it is written. A parsed value has lost its repeated keys, and the digits of its long numbers.

use std::collections::HashSet;
use std::fmt;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde::de::{
    self, Deserialize, DeserializeOwned, Deserializer, IgnoredAny, MapAccess, SeqAccess,
};
use serde_json::Value;

use crate::import::message::excerpt;
use crate::record::pattern;

/// Each key of an object, with the text of its value.
pub type Members<'a> = Vec<(String, &'a str)>;

/// Nothing, unless the text begins with a whole object. What follows the object comes with it.
pub fn members(text: &str) -> Option<(Members<'_>, &str)> {
    let (mut rest, mut members) = (text.trim_start().strip_prefix('{')?, Vec::new());
    loop {
        if let Some(after) = rest.trim_start().strip_prefix('}') {
            return Some((members, after));
        }
        let (key, after) = next_value::<String>(rest)?;
        let value = after.trim_start().strip_prefix(':')?.trim_start();
        let (_, after) = next_value::<IgnoredAny>(value)?;
        members.push((key, &value[..value.len() - after.len()]));
        rest = after.trim_start().strip_prefix(',').unwrap_or(after);
    }
}

fn next_value<T: DeserializeOwned>(text: &str) -> Option<(T, &str)> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter();
    Some((values.next()?.ok()?, &text[values.byte_offset()..]))
}

pub fn member<'a>(members: &Members<'a>, key: &str) -> Option<&'a str> {
    members
        .iter()
        .find(|(own, _)| own == key)
        .map(|(_, text)| *text)
}

pub fn parsed(text: &str) -> Value {
    serde_json::from_str(text).unwrap_or_default()
}

/// A string's own text, or any other value on one line, with its numbers as they are written.
pub fn written(text: &str) -> String {
    static STRING_OR_SPACE: LazyLock<Regex> = LazyLock::new(|| pattern(r#""(?:[^"\\]|\\.)*"|\s+"#));
    match text.as_bytes().first() {
        Some(b'"') => serde_json::from_str(text).unwrap_or_default(),
        Some(b'n') | None => String::new(),
        Some(b'[' | b'{') => {
            let even = |found: &Captures| match &found[0] {
                string if string.starts_with('"') => parsed(string).to_string(),
                _ => String::new(),
            };
            STRING_OR_SPACE.replace_all(text, even).into_owned()
        }
        _ => text.to_owned(),
    }
}

/// Any value in which no object has a key twice.
pub struct Sound;

impl<'de> Deserialize<'de> for Sound {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self)
    }
}

macro_rules! accept {
    ($($visit:ident($($kind:ty)?)),*) => {$(
        fn $visit<E>(self $(, _: $kind)?) -> Result<Self, E> {
            Ok(self)
        }
    )*};
}

impl<'de> de::Visitor<'de> for Sound {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a value")
    }

    accept!(
        visit_unit(),
        visit_bool(bool),
        visit_i64(i64),
        visit_u64(u64),
        visit_f64(f64),
        visit_str(&str)
    );

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self, A::Error> {
        while items.next_element::<Self>()?.is_some() {}
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Self, A::Error> {
        let mut keys = HashSet::new();
        while let Some(key) = members.next_key::<String>()? {
            if let Some(key) = keys.replace(key) {
                return Err(de::Error::custom(format!(
                    "The key {} is repeated",
                    excerpt(&key)
                )));
            }
            members.next_value::<Self>()?;
        }
        Ok(self)
    }
}
