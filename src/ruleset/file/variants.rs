//! The section `variants`.

use super::{File, label};
use crate::rule::Value;
use crate::ruleset::reader::Node;
use crate::ruleset::source_variant::NONE;
use crate::ruleset::{Entry, Note, NoteKind, SourceVariant, VARIANT, suggestion};

const MAX_VARIANTS: usize = 12;

impl File {
    /// Also tells each entry its values in them.
    pub(super) fn variants(&self, nodes: &[Node], entries: &mut [Entry]) -> Vec<SourceVariant> {
        if let Some(node) = nodes.get(MAX_VARIANTS) {
            node.fault::<()>(format!(
                "a ruleset may have at most {MAX_VARIANTS} variants"
            ));
        }
        if let Some(node) = nodes
            .first()
            .filter(|_| entries.iter().any(|own| own.name == VARIANT))
        {
            node.fault::<()>(format!(
                "a ruleset with variants cannot have a rule named `{VARIANT}`"
            ));
        }
        let read = nodes.iter().take(MAX_VARIANTS);
        let mut variants: Vec<_> = read
            .filter_map(|&node| self.variant(node, entries))
            .collect();
        variants.sort_by_key(|own| own.offset);
        for entry in entries {
            let value =
                |own: &SourceVariant| Some((own.name.clone(), own.value(&entry.name)?.clone()));
            entry.varied = variants.iter().filter_map(value).collect();
        }
        variants
    }

    fn variant(&self, node: Node, entries: &[Entry]) -> Option<SourceVariant> {
        node.with_keys(&["title", "described", "quoted", "why", "set"])?
            .named_plainly()?;
        if node.key == NONE || !node.key.starts_with(char::is_alphabetic) {
            return node.fault(format!(
                "a variant's name starts with a letter, and is not `{NONE}`"
            ));
        }
        let (anchors, why) = (self.passages(node), node.get("why").and_then(Node::text));
        if anchors.is_empty() && why.is_none() {
            node.fault::<()>("give the words that report this variant, as `described.words` or `quoted.words`, or else say `why` you offer it");
        }
        let (title, set) = (node.require("title").and_then(label), node.require("set")?);
        let settings = set.children();
        if settings.is_empty() {
            return set.fault("give the rules that the variant changes, as in { prey = 20 }");
        }
        let values = settings
            .into_iter()
            .filter_map(|own| self.setting(own, entries));
        Some(SourceVariant {
            values: values.collect(),
            name: node.key.to_owned(),
            title: title?,
            grounds: Note {
                kind: NoteKind::Remark,
                text: why.unwrap_or_default(),
                anchors,
            },
            offset: node.offset,
        })
    }

    fn setting(&self, node: Node, entries: &[Entry]) -> Option<(&'static str, Value)> {
        let name = node.key;
        let rule = match entries.iter().find(|entry| entry.name == name) {
            Some(entry) => entry
                .rule
                .or_else(|| node.fault(format!("this ruleset leaves `{name}` unplayed"))),
            None => self
                .rules
                .iter()
                .find(|rule| rule.name == name)
                .or_else(|| {
                    let own = entries
                        .iter()
                        .filter(|entry| entry.is_custom())
                        .map(|entry| entry.name.as_str());
                    let hint = suggestion(name, own.chain(self.rules.iter().map(|rule| rule.name)));
                    node.fault(format!(
                        "the {} family has no rule `{name}`; {hint}",
                        self.family.name
                    ))
                }),
        }?;
        if rule.is_custom() && node.value()?.as_str() == Some(NONE) {
            return Some((rule.name, Value::Array(Vec::new())));
        }
        Some((rule.name, self.value(node, rule)?.0))
    }
}
