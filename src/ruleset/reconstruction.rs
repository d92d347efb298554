//! A reconstruction: a ruleset of a game, whose rules come from any records or are assumed.
//!
//! It has no `evidence`, and its rules have no `described` or `quoted`, so nothing can take it for a record's own reading.

use itertools::Itertools;

use super::{Entry, Reading, Ruleset, Text};
use crate::rule::Value;
use crate::text::anchor::Anchor;

/// The name of a reconstruction's one reading.
pub(super) const READING: &str = "reconstructed";

/// How a rule of a reconstruction stands to the records. Each is the key under which a file gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Footing {
    Stated,
    Analogy,
    Assumed,
}

/// What one rule of a reconstruction rests on.
#[derive(Clone, Debug)]
pub struct Support {
    pub footing: Footing,
    /// `None` for a rule that is not played.
    pub value: Option<Value>,
    /// In plain words, without a full stop.
    pub says: String,
    pub why: Option<String>,
    /// For an assumed rule, words that only bear on the guess.
    pub passages: Vec<Passage>,
}

/// Words in one text of one record.
#[derive(Clone, Debug)]
pub struct Passage {
    pub record: String,
    pub text: Text,
    pub anchors: Vec<Anchor>,
}

impl Footing {
    pub const ALL: [Self; 3] = [Self::Stated, Self::Analogy, Self::Assumed];

    pub fn key(self) -> &'static str {
        self.into()
    }

    /// A sentence without its full stop.
    pub fn words(self) -> &'static str {
        match self {
            Self::Stated => "Stated in a record",
            Self::Analogy => "Taken by analogy",
            Self::Assumed => "Assumed",
        }
    }
}

impl Entry {
    pub fn passages(&self) -> &[Passage] {
        self.support.as_ref().map_or(&[], |own| &own.passages)
    }

    /// In a reconstruction. A rule that its file leaves to convention is assumed.
    pub fn footing(&self) -> Footing {
        (self.support.as_ref()).map_or(Footing::Assumed, |own| own.footing)
    }
}

impl Ruleset {
    pub fn is_reconstruction(&self) -> bool {
        self.is_reconstruction
    }

    /// The ids of the records whose words it points at. An archive need not hold them.
    pub fn records(&self) -> Vec<&str> {
        let passages = self.entries.iter().flat_map(Entry::passages);
        let cited = passages.map(|passage| passage.record.as_str());
        self.evidence().into_iter().chain(cited).unique().collect()
    }

    /// As files, captions and results name it.
    pub fn reading_name(&self, reading: Reading) -> String {
        match self.is_reconstruction {
            true => READING.to_owned(),
            false => reading.to_string(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Basis, Prose, Texts, Variant, authoring};
    use super::*;

    const FILE: &str = include_str!("../../tests/reconstructions/river-race.toml");
    const SLAB: Texts = Texts {
        description: "A track of eight squares. Two players.",
        quotation: "An invented slab, found with three pegs of each colour.",
    };

    fn faults(old: &str, new: &str) -> String {
        assert!(FILE.contains(old), "{old}");
        let faults = Ruleset::parse(&FILE.replacen(old, new, 1)).unwrap_err();
        faults.iter().join("\n")
    }

    #[test]
    fn each_rule_is_played_on_its_own_footing_and_none_is_a_records_reading() {
        let ruleset = Ruleset::parse(FILE).unwrap();
        assert_eq!(ruleset.evidence(), None);
        assert_eq!(ruleset.records(), ["T.slab", "T.song", "T.cousin"]);
        for (rule, basis) in [
            ("board", Basis::Reconstructed(Footing::Stated)),
            ("ford", Basis::Reconstructed(Footing::Stated)),
            ("capture", Basis::Reconstructed(Footing::Analogy)),
            ("dice", Basis::Assumed),
            ("first", Basis::Assumed),
        ] {
            let entry = ruleset.entry(rule).unwrap();
            assert_eq!(entry.ruling(&Variant::default()).unwrap().basis, basis);
            assert!(entry.described.is_none() && entry.quoted.is_none());
        }
        for reading in ["reconstructed", "quoted"] {
            let variant = ruleset.variant::<&str>(Some(reading), &[]);
            assert_eq!(variant.unwrap(), Variant::default());
        }
    }

    #[test]
    fn a_rule_without_a_footing_a_record_or_a_reason_is_refused() {
        let players =
            r#"from = { record = "T.slab", text = "description", words = "Two players" }"#;
        for (old, new, fault) in [
            ("author = \"A Tester\"", "", "`author` is missing"),
            ("reconstruction = true", "", "`stated` means nothing here"),
            ("family =", "evidence = 'x'\nfamily =", "has no `evidence`"),
            (players, "", "`from` is missing"),
            (players, "from = []", "name a record"),
            (", words = \"Two players\"", "", "give the `words`"),
            ("text = \"description\", ", "", "`text` is missing"),
            ("why = \"A like game has it.\"", "", "`why` is missing"),
            ("[rules.players.stated]", "[rules.players.quoted]", "one of"),
            (
                "[rules.players.stated]",
                "[rules.players]\nassumed = { value = 2, why = 'x' }\n[rules.players.stated]",
                "exactly one of",
            ),
        ] {
            let found = faults(old, new);
            assert!(found.contains(fault), "{new}: {found}");
        }
    }

    #[test]
    fn words_are_checked_and_pinned_record_by_record() {
        let ruleset = Ruleset::parse(FILE).unwrap();
        assert_eq!(authoring::lost_anchors(&ruleset, "T.slab", SLAB), []);
        let lost = authoring::lost_anchors(&ruleset, "T.cousin", SLAB);
        assert_eq!(lost.len(), 1);
        assert!(lost[0].to_string().contains("T.cousin"), "{}", lost[0]);
        assert!(
            FILE.lines()
                .nth(lost[0].line - 1)
                .unwrap()
                .contains("knocked")
        );

        let file = authoring::by_position(&ruleset, "T.slab", SLAB).unwrap();
        assert!(!file.contains("three pegs") && file.contains("knocked"));
        let pinned = Ruleset::parse(&file).unwrap();
        assert_eq!(authoring::lost_anchors(&pinned, "T.slab", SLAB), []);
        let edited = Texts {
            description: "A track of twenty-eight squares. Two players.",
            ..SLAB
        };
        assert_eq!(authoring::lost_anchors(&pinned, "T.slab", edited).len(), 1);
    }

    #[test]
    fn masking_one_record_leaves_the_words_of_the_others() {
        let ruleset = Ruleset::parse(FILE).unwrap();
        let hides = |prose: Prose| !matches!(prose, Prose::Label(_) | Prose::Elsewhere(_));
        let masked = ruleset
            .masked("T.cousin", "[gone]", hides)
            .unwrap()
            .unwrap();
        for words in ["knocked", "A like game"] {
            assert!(!masked.text().contains(words), "{words}");
        }
        for words in ["three pegs", "The song names no die"] {
            assert!(masked.text().contains(words), "{words}");
        }
        assert_eq!(masked.records(), ruleset.records());
        assert_eq!(masked.revision(), ruleset.revision());
    }
}
