//! One value for each rule of a family: all that an engine is built from.

use std::collections::BTreeMap;

use super::{KIND, Kind, Names, Rule, Value, each};

/// Each value has passed [`Rule::words`](super::Rule::words), so its type and range are right.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub rules: &'static [Rule],
    pub values: BTreeMap<&'static str, Value>,
    pub names: Names,
    /// Whether the ruleset's words give the board stores, which need not take any part in play.
    pub has_stores: bool,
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

    /// For `map_err`.
    pub fn blame(rule: &'static str) -> impl Fn(String) -> Unplayable {
        move |message| Unplayable::new(rule, message)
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

    /// A value that the rule does not take is an error, so that a misspelling cannot pass for "no".
    pub fn is(&self, rule: &'static str, choice: &str) -> Result<bool, Unplayable> {
        self.declared(rule)?
            .check(&choice.into())
            .map_err(Unplayable::blame(rule))?;
        Ok(self.value(rule).as_str() == Some(choice))
    }

    /// A choice as an enum that derives `strum::EnumString`, and has a variant for every declared value.
    pub fn choice<T: std::str::FromStr>(&self, rule: &'static str) -> Result<T, Unplayable> {
        let name = self.chosen(rule, |name| name.parse::<T>().is_ok())?;
        name.parse().map_err(|_| unfit_name(rule, name))
    }

    /// The value of a choice, if the engine knows all that are declared.
    fn chosen(&self, rule: &'static str, knows: fn(&str) -> bool) -> Result<&str, Unplayable> {
        if let Kind::Choice(choices) = self.declared(rule)?.kind
            && let Some((unknown, _)) = choices.iter().find(|(name, _)| !knows(name))
        {
            return Err(unfit_name(rule, unknown));
        }
        Ok(self.value(rule).as_str().unwrap_or_default())
    }

    /// The name that a rule of [`KIND`] has for one kind of piece.
    pub fn of_kind(&self, rule: &'static str, id: &str) -> Result<&'static str, Unplayable> {
        let found = self.values.get_key_value(rule.replace(KIND, id).as_str());
        let missing = || Unplayable::new(rule, format!("the kind `{id}` has no value for it"));
        found.map(|(&name, _)| name).ok_or_else(missing)
    }

    fn declared(&self, rule: &'static str) -> Result<&'static Rule, Unplayable> {
        let declared = self.rules.iter().find(|declared| declared.name == rule);
        declared.ok_or_else(|| Unplayable::new(rule, "the family has no such rule"))
    }

    pub fn number<T: TryFrom<i64>>(&self, rule: &'static str) -> Result<T, Unplayable> {
        // A rule that was needless may have been left out, and be needed after a switch.
        let value = self.values.get(rule);
        let value = value.ok_or_else(|| Unplayable::new(rule, "the ruleset gives it no value"))?;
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

fn unfit_name(rule: &'static str, name: &str) -> Unplayable {
    unfit(rule, &name.into())
}

pub fn unfit(rule: &'static str, value: &Value) -> Unplayable {
    Unplayable::new(rule, format!("the engine cannot use {value}"))
}
