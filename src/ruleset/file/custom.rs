//! The section `custom`.

use super::File;
use crate::rule::{Names, Rule, Value, Vocabulary, read_steps, sentence};
use crate::ruleset::Entry;
use crate::ruleset::reader::Node;

/// Beside its title and topic.
const KEYS: &[&str] = &[
    "described",
    "quoted",
    "emended",
    "assumed",
    "others",
    "borrow",
    "notes",
];
const MAX_RULES: usize = 32;
const MAX_NAME: usize = 40;
const MAX_TITLE: usize = 120;

impl File {
    /// `others` are the rules of the other sections.
    pub(super) fn custom_entries(&self, custom: &[Node], others: &[Node]) -> Vec<Entry> {
        if let Some(node) = custom.get(MAX_RULES) {
            node.fault::<()>(format!(
                "a ruleset may have at most {MAX_RULES} custom rules"
            ));
        }
        let keys = [&["title", "topic"][..], self.rule_keys(KEYS)].concat();
        let entry = |&node: &Node| {
            node.with_keys(&keys)?.named_plainly()?;
            if others.iter().any(|other| other.key == node.key) {
                return node.fault(format!("another rule is named `{}` too", node.key));
            }
            let (title, topic) = (
                node.require("title").and_then(Node::text),
                node.require("topic").and_then(Node::choice),
            );
            let title = title?;
            if node.key.len() > MAX_NAME || title.chars().count() > MAX_TITLE {
                return node.fault(format!(
                    "a name may have at most {MAX_NAME} characters, and a title {MAX_TITLE}"
                ));
            }
            self.entry(
                node,
                Rule::custom(node.key, &title, topic?, self.family.parts),
            )
        };
        custom.iter().take(MAX_RULES).filter_map(entry).collect()
    }
}

/// The steps and their sentence. A fault is put at the very condition or effect.
pub fn steps(node: Node, parts: &'static Vocabulary, names: &Names) -> Option<(Value, String)> {
    let value = node.value()?;
    match read_steps(&value, parts) {
        Ok(steps) => Some((value, sentence(&steps, parts, names.kinds()))),
        Err(fault) => {
            let step = node.items().get(fault.step).copied().unwrap_or(node);
            let item = |(key, index): (&str, usize)| step.get(key)?.items().get(index).copied();
            let place = fault.item.and_then(item).unwrap_or(step);
            place.fault(fault.message)
        }
    }
}
