//! A ruleset's own rule as a [`Rule`], so that it is judged, switched and cited like a declared one.

use std::sync::{Mutex, PoisonError};

use super::steps::{Step, Vocabulary, normal_form, read_steps};
use super::{Kind, Need, Rule, Topic, Value};

/// Accounts of moves name rules for as long as the program runs, so each distinct heading is kept, once.
static KNOWN: Mutex<Vec<&'static Rule>> = Mutex::new(Vec::new());

impl Rule {
    pub fn custom(
        name: &str,
        title: &str,
        topic: Topic,
        parts: &'static Vocabulary,
    ) -> &'static Rule {
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        let is_it = |rule: &&&Rule| {
            (rule.name, rule.title, rule.topic) == (name, title, topic)
                && matches!(rule.kind, Kind::Steps(own) if std::ptr::eq(own, parts))
        };
        if let Some(rule) = known.iter().find(is_it) {
            return rule;
        }
        let rule: &'static Rule = Box::leak(Box::new(Rule {
            name: name.to_owned().leak(),
            title: title.to_owned().leak(),
            kind: Kind::Steps(parts),
            need: Need::Silent("[]"),
            help: "",
            paired_with: None,
            needless_if: None,
            answers: None,
            wordings: &[],
            leftover: false,
            topic,
        }));
        known.push(rule);
        rule
    }

    pub fn is_custom(&self) -> bool {
        matches!(self.kind, Kind::Steps(_))
    }

    /// None for a declared rule.
    pub fn steps(&self, value: &Value) -> Result<Vec<Step>, String> {
        match self.kind {
            Kind::Steps(parts) => read_steps(value, parts).map_err(|fault| fault.message),
            _ => Ok(Vec::new()),
        }
    }

    pub(super) fn same_steps(&self, one: &Value, other: &Value) -> bool {
        let form = |value| self.steps(value).ok().map(|steps| normal_form(&steps));
        let is_off = |value: &Value| value.as_array().is_some_and(Vec::is_empty);
        one == other
            || (!is_off(one)
                && !is_off(other)
                && form(one).is_some_and(|own| Some(own) == form(other)))
    }
}
