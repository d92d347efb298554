//! One value for each rule of a family: all that an engine is built from.

use std::collections::BTreeMap;

use super::{Names, Value, each};

/// Each value has passed [`Rule::words`](super::Rule::words), so its type and range are right.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub values: BTreeMap<&'static str, Value>,
    pub names: Names,
}

/// Why values that are each well formed do not make a game together.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{rule}` cannot be played: {message}")]
pub struct Unplayable {
    pub rule: &'static str,
    pub message: String,
}

impl Unplayable {
    pub fn new(rule: &'static str, message: impl Into<String>) -> Unplayable {
        Unplayable {
            rule,
            message: message.into(),
        }
    }
}

impl Settings {
    pub fn value(&self, rule: &'static str) -> &Value {
        self.values
            .get(rule)
            .expect("an engine asks only for rules in its own table")
    }

    pub fn flag(&self, rule: &'static str) -> bool {
        self.value(rule).as_bool() == Some(true)
    }

    pub fn is(&self, rule: &'static str, choice: &str) -> bool {
        self.value(rule).as_str() == Some(choice)
    }

    /// A choice as an enum that derives `strum::EnumString`.
    pub fn choice<T: std::str::FromStr>(&self, rule: &'static str) -> Result<T, Unplayable> {
        let value = self.value(rule);
        value
            .as_str()
            .and_then(|name| name.parse().ok())
            .ok_or_else(|| unfit(rule, value))
    }

    pub fn number<T: TryFrom<i64>>(&self, rule: &'static str) -> Result<T, Unplayable> {
        let value = self.value(rule);
        whole(value).ok_or_else(|| unfit(rule, value))
    }

    pub fn numbers<T: TryFrom<i64>>(&self, rule: &'static str) -> Result<Vec<T>, Unplayable> {
        let value = self.value(rule);
        each(value, whole).ok_or_else(|| unfit(rule, value))
    }
}

fn whole<T: TryFrom<i64>>(value: &Value) -> Option<T> {
    T::try_from(value.as_integer()?).ok()
}

pub fn unfit(rule: &'static str, value: &Value) -> Unplayable {
    Unplayable::new(rule, format!("the engine cannot use {value}"))
}
