//! What points into the record's texts: anchors, notes and counts.

use super::File;
use crate::ruleset::reader::Node;
use crate::ruleset::{Count, Note, NoteKind, Text};
use crate::text::anchor::{Anchor, Pin, Written};

impl File {
    pub(super) fn required_anchors(&self, node: Node, text: Text) -> Vec<Anchor> {
        if self.has_record
            && ["words", "at"]
                .iter()
                .all(|key| node.get(key).is_none_or(|list| list.items().is_empty()))
        {
            node.lacks::<()>(
                "words",
                format!(
                    "give the `words` of the {text} that say this, or their position with `at`"
                ),
            );
        }
        self.anchors(node, text)
    }

    fn anchors(&self, node: Node, text: Text) -> Vec<Anchor> {
        if self.only == Some(text.other()) {
            node.fault::<()>(format!(
                "`texts` says that the record has no {text}; give each rule once, under `{}`",
                text.other().key()
            ));
        }
        let listed = |key| {
            node.get(key)
                .map(Node::items)
                .unwrap_or_default()
                .into_iter()
        };
        let pins: Vec<Pin> = listed("sentence").filter_map(pin).collect();
        // Words or a position that the author has since changed match no pin, and so start afresh.
        let words = listed("words").filter_map(Node::text).map(|words| Anchor {
            pin: pins.iter().find(|pin| pin.is_of(&words)).cloned(),
            written: Written::Words(words),
        });
        words
            .chain(listed("at").filter_map(|at| self.position(at, text, &pins)))
            .collect()
    }

    fn position(&self, node: Node, text: Text, pins: &[Pin]) -> Option<Anchor> {
        let written = node.text()?;
        let range = written
            .split_once('-')
            .and_then(|(start, end)| Some(start.parse().ok()?..end.parse().ok()?));
        let Some(characters) = range.filter(|range: &std::ops::Range<usize>| !range.is_empty())
        else {
            return node.fault(format!(
                "\"{written}\" is not a position such as \"120-145\""
            ));
        };
        let pin = pins.iter().find(|pin| pin.position == characters.start);
        let fingerprint = self.fingerprints[text as usize].clone();
        if pin.is_none() && self.is_reconstruction {
            return node.fault("a position needs its `sentence`, which `ruleset anchor` writes; give `words` instead");
        }
        if pin.is_none() && fingerprint.is_none() {
            return node.fault(format!("a position needs `{text}` under [fingerprints], so that a change to the text is noticed"));
        }
        Some(Anchor {
            written: Written::Position {
                characters,
                fingerprint,
            },
            pin: pin.cloned(),
        })
    }

    /// The words under `described` and `quoted`.
    pub(super) fn passages(&self, node: Node) -> Vec<(Text, Anchor)> {
        let anchors = Text::BOTH.into_iter().flat_map(|text| {
            let place = node
                .get(text.key())
                .and_then(|place| place.with_keys(&["words", "at", "sentence"]));
            place
                .into_iter()
                .flat_map(move |place| self.anchors(place, text))
                .map(move |anchor| (text, anchor))
        });
        anchors.collect()
    }

    pub(super) fn asides(&self, root: Node) -> Vec<Note> {
        let aside = |node: Node| {
            node.with_keys(&["why", "described", "quoted"])?;
            let (anchors, why) = (
                self.passages(node),
                node.require("why").and_then(Node::text),
            );
            if anchors.is_empty() {
                return node.fault(
                    "give the words that are set aside, as `described.words` or `quoted.words`",
                );
            }
            Some(Note {
                kind: NoteKind::Remark,
                text: why?,
                anchors,
            })
        };
        let all = root.get("aside").into_iter().flat_map(Node::items);
        all.filter_map(aside).collect()
    }

    pub(super) fn notes(&self, parent: Node) -> Vec<Note> {
        let note = |node: Node| {
            let keys = ["kind", "text", "described", "quoted"];
            node.with_keys(&keys[..if self.is_reconstruction { 2 } else { 4 }])?;
            let kind = node
                .get("kind")
                .and_then(Node::choice)
                .unwrap_or(NoteKind::Remark);
            Some(Note {
                anchors: self.passages(node),
                kind,
                text: node.require("text")?.text()?,
            })
        };
        parent
            .get("notes")
            .into_iter()
            .flat_map(Node::items)
            .filter_map(note)
            .collect()
    }

    /// Their titles and counted values wait until the game has been built.
    pub(super) fn counts(&self, parent: Node) -> Vec<Count> {
        parent.with_keys(&["described", "quoted"]);
        let count = |text: Text| {
            let node = parent
                .get(text.key())?
                .with_keys(&["value", "words", "at", "sentence"])?;
            let stated = node
                .require("value")?
                .value()?
                .as_integer()
                .and_then(|number| number.try_into().ok());
            Some(Count {
                stated: stated.or_else(|| node.fault("a count is a whole number"))?,
                anchors: self.required_anchors(node, text),
                name: parent.key.to_owned(),
                title: String::new(),
                counted: 0,
                offset: parent.offset,
                text,
            })
        };
        Text::BOTH.into_iter().filter_map(count).collect()
    }
}

fn pin(node: Node) -> Option<Pin> {
    let pin = node.text()?.parse().ok();
    pin.or_else(|| node.fault("`sentence` is written by the command `ruleset anchor`; leave it as it was, or delete it"))
}
