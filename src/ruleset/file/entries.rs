//! The sections `rules` and `unplayed`.

use super::File;
use crate::rule::{Kind, Need, Rule, Topic, Value};
use crate::ruleset::check::is_needless;
use crate::ruleset::reader::Node;
use crate::ruleset::{Authored, Entry, Statement, Text, suggestion};

const RULE_KEYS: &[&str] = &[
    "described",
    "quoted",
    "emended",
    "assumed",
    "others",
    "silent",
    "borrow",
    "notes",
];
const MAX_OTHERS: usize = 12;

impl File {
    pub(super) fn entries(&self, rules: &[Node], custom: &[Node], unplayed: &[Node]) -> Vec<Entry> {
        for node in rules
            .iter()
            .filter(|node| self.rules.iter().all(|rule| rule.name != node.key))
        {
            let hint = suggestion(node.key, self.rules.iter().map(|rule| rule.name));
            node.fault::<()>(format!(
                "the {} family has no rule `{}`; {hint}",
                self.family.name, node.key
            ));
        }
        let played = self.rules.iter().filter_map(|rule| {
            let named = |node: &&Node| node.key == rule.name;
            // A file may be older than a rule that it leaves unplayed or writes out, and must then read as it did.
            if custom.iter().any(|node| node.key == rule.name) {
                return None;
            }
            match (rules.iter().find(named), unplayed.iter().find(named)) {
                (Some(_), Some(twin)) => twin.fault(format!(
                    "`{}` is under [rules] too; keep only one of them",
                    rule.name
                )),
                (Some(&node), None) => self.entry(node.with_keys(self.rule_keys(RULE_KEYS))?, rule),
                (None, Some(_)) => None,
                (None, None) => self.convention(rule, !custom.is_empty()),
            }
        });
        let mut entries: Vec<Entry> = played
            .chain(self.custom_entries(custom, &[rules, unplayed].concat()))
            .chain(unplayed.iter().filter_map(|&node| self.unplayed(node)))
            .collect();
        entries
            .iter_mut()
            .for_each(|entry| (entry.examined, entry.only) = (self.examined, self.only));
        entries.sort_by_key(|entry| entry.topic);
        pair(&mut entries);
        // No convention is assumed where it has no effect.
        for rule in self.rules {
            if is_needless(rule, &entries) {
                entries.retain(|entry| entry.name != rule.name || entry.is_written());
            }
        }
        entries
    }

    pub(super) fn rule_keys(&self, usual: &'static [&'static str]) -> &'static [&'static str] {
        match self.is_reconstruction {
            true => super::reconstruction::RULE_KEYS,
            false => usual,
        }
    }

    pub(super) fn entry(&self, node: Node, rule: &'static Rule) -> Option<Entry> {
        if self.is_reconstruction {
            return self.reconstructed(node, rule);
        }
        let value = value_key(rule);
        if ["described", "quoted", "assumed"]
            .iter()
            .all(|key| node.get(key).is_none())
        {
            return node.fault(format!(
                "`{}` needs `described`, `quoted` or `assumed`",
                rule.name
            ));
        }
        let others = self.others(node, node.get("assumed"), rule)?;
        let borrow = node.get("borrow").and_then(Node::flag) == Some(true);
        let silent = match node.get("silent") {
            Some(silent) if borrow => silent.fault("give either `silent` or `borrow`, not both"),
            Some(silent) => self.value(silent, rule).map(|(value, _)| value),
            None => rule
                .default()
                .filter(|_| !borrow && matches!(rule.need, Need::Silent(_))),
        };
        Some(Entry {
            described: self.statement(node, Text::Description, Some(rule)),
            quoted: self.statement(node, Text::Quotation, Some(rule)),
            emended: node
                .get("emended")
                .and_then(|node| self.decision(node.with_keys(&[value, "says", "why"])?, rule)),
            assumed: node.get("assumed").and_then(|node| {
                self.decision(node.with_keys(&[value, "says", "why", "others"])?, rule)
            }),
            others,
            notes: self.notes(node),
            offset: node.offset,
            silent,
            ..self.blank(rule)
        })
    }

    /// They stand beside the rule's value, or `within` its table.
    pub(super) fn others<'a>(
        &self,
        node: Node<'a>,
        within: Option<Node<'a>>,
        rule: &Rule,
    ) -> Option<Vec<Value>> {
        let lists = [Some(node), within].into_iter().flatten();
        let lists = lists.filter_map(|node| node.get("others"));
        let others: Vec<Node> = lists.flat_map(Node::items).collect();
        if others.len() > MAX_OTHERS {
            return node.fault(format!(
                "a rule may offer at most {MAX_OTHERS} other values"
            ));
        }
        let values = others
            .into_iter()
            .filter_map(|other| self.value(other, rule));
        Some(values.map(|(value, _)| value).collect())
    }

    fn convention(&self, rule: &'static Rule, has_custom: bool) -> Option<Entry> {
        let Need::Convention { why, .. } = rule.need else {
            return None;
        };
        let value = rule.default()?;
        // Nobody has checked whether a custom rule speaks of the matter.
        let why = match why.strip_prefix("The ruleset ").filter(|_| has_custom) {
            Some(rest) => format!("Outside its custom rules, the ruleset {rest}"),
            None => why.to_owned(),
        };
        let assumed = Authored {
            says: rule.words(&value, &self.names).ok()?,
            value,
            why: self.names.fill(&why),
        };
        Some(Entry {
            assumed: Some(assumed),
            ..self.blank(rule)
        })
    }

    pub(super) fn blank(&self, rule: &'static Rule) -> Entry {
        Entry {
            rule: Some(rule),
            ..blank(rule.name, self.names.fill(rule.title), rule.topic)
        }
    }

    fn unplayed(&self, node: Node) -> Option<Entry> {
        let support = if self.is_reconstruction {
            Some(self.unplayed_support(node)?)
        } else {
            node.with_keys(&["title", "topic", "why", "described", "quoted", "notes"])?;
            None
        };
        node.named_plainly()?;
        if support.is_none() && node.get("described").or(node.get("quoted")).is_none() {
            return node.fault(format!("`{}` needs `described` or `quoted`", node.key));
        }
        let (title, topic) = (
            node.require("title").and_then(Node::text),
            node.require("topic").and_then(Node::choice),
        );
        Some(Entry {
            support,
            unplayed: node.require("why").and_then(Node::text),
            described: self.statement(node, Text::Description, None),
            quoted: self.statement(node, Text::Quotation, None),
            notes: self.notes(node),
            offset: node.offset,
            ..blank(node.key, title?, topic?)
        })
    }

    fn statement(&self, parent: Node, text: Text, rule: Option<&Rule>) -> Option<Statement> {
        let key = rule.map_or("", value_key);
        let keys: &[&str] = if rule.is_some() {
            &[key, "says", "unplayable", "words", "at", "sentence"]
        } else {
            &["says", "words", "at", "sentence"]
        };
        let node = parent.get(text.key())?.with_keys(keys)?;
        let anchors = self.required_anchors(node, text);
        let unplayable = node.get("unplayable").and_then(Node::text);
        let (value, says) = match rule {
            Some(rule) if unplayable.is_none() => {
                let (value, words) = self.value(node.require(key)?, rule)?;
                (
                    Some(value),
                    node.get("says").and_then(Node::text).unwrap_or(words),
                )
            }
            Some(_) if node.get(key).is_some() => {
                return node.fault(format!(
                    "what is `unplayable` has no `{key}`; put it in `says`"
                ));
            }
            _ => (None, node.require("says")?.text()?),
        };
        Some(Statement {
            value,
            says: says.trim_end_matches('.').to_owned(),
            unplayable,
            anchors,
        })
    }

    fn decision(&self, node: Node, rule: &Rule) -> Option<Authored> {
        let why = node.require("why").and_then(Node::text);
        let (value, words) = self.value(node.require(value_key(rule))?, rule)?;
        let says = node.get("says").and_then(Node::text).unwrap_or(words);
        Some(Authored {
            value,
            says: says.trim_end_matches('.').to_owned(),
            why: why?,
        })
    }

    /// A value, and the same in plain words.
    pub(super) fn value(&self, node: Node, rule: &Rule) -> Option<(Value, String)> {
        if let Kind::Steps(parts) = rule.kind {
            return super::custom::steps(node, parts, &self.names);
        }
        let value = node.value()?;
        match (rule.words(&value, &self.names), &rule.kind, value.as_str()) {
            (Ok(words), ..) => Some((value, words)),
            (Err(_), Kind::Choice(choices), Some(name)) => {
                let hint = suggestion(name, choices.iter().map(|(name, _)| *name));
                node.fault(format!("{value} is not a value of `{}`; {hint}", rule.name))
            }
            (Err(message), ..) => node.fault(message),
        }
    }
}

pub(super) fn value_key(rule: &Rule) -> &'static str {
    if rule.is_custom() { "steps" } else { "value" }
}

/// Tells each entry the values of the rule that it is paired with.
fn pair(entries: &mut [Entry]) {
    for at in 0..entries.len() {
        let name = entries[at].rule.and_then(|rule| rule.paired_with);
        if let Some(other) = entries.iter().find(|other| Some(&*other.name) == name) {
            entries[at].paired = other.values();
        }
    }
}

fn blank(name: &str, title: String, topic: Topic) -> Entry {
    Entry {
        name: name.to_owned(),
        title,
        topic,
        rule: None,
        unplayed: None,
        described: None,
        quoted: None,
        emended: None,
        assumed: None,
        support: None,
        others: Vec::new(),
        silent: None,
        notes: Vec::new(),
        paired: Vec::new(),
        examined: [true; 2],
        only: None,
        varied: Vec::new(),
        offset: 0,
    }
}
