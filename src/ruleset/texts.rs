//! The two texts of a record that a ruleset reads.

use serde::{Deserialize, Serialize};

use crate::text::anchor::Folded;

/// One of a record's two accounts. Stored findings name it by its field.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase")]
pub enum Text {
    /// The field `rules`.
    #[serde(rename = "rules")]
    Description,
    /// The field `content`.
    #[serde(rename = "content")]
    Quotation,
}

impl Text {
    pub const BOTH: [Text; 2] = [Text::Description, Text::Quotation];

    /// The key under which a ruleset file gives what this text says.
    pub fn key(self) -> &'static str {
        match self {
            Text::Description => "described",
            Text::Quotation => "quoted",
        }
    }

    pub fn other(self) -> Text {
        match self {
            Text::Description => Text::Quotation,
            Text::Quotation => Text::Description,
        }
    }
}

/// A record's description and quotation.
#[derive(Clone, Copy)]
pub struct Texts<'a> {
    pub description: &'a str,
    pub quotation: &'a str,
}

/// Both texts, ready to have anchors sought in them.
pub struct FoldedTexts<'a>([Folded<'a>; 2]);

impl<'a> FoldedTexts<'a> {
    pub fn of(&self, text: Text) -> &Folded<'a> {
        &self.0[text as usize]
    }

    pub fn plain(&self) -> Texts<'_> {
        Texts {
            description: self.0[0].text,
            quotation: self.0[1].text,
        }
    }
}

impl<'a> Texts<'a> {
    /// The one text of a record whose other is blank, or has the very same words.
    pub fn only(self) -> Option<Text> {
        let words = |text| self.of(text).split_whitespace();
        match Text::BOTH.map(|text| words(text).next().is_some()) {
            [false, false] => None,
            [true, false] => Some(Text::Description),
            [false, true] => Some(Text::Quotation),
            [true, true] => words(Text::Description)
                .eq(words(Text::Quotation))
                .then_some(Text::Description),
        }
    }

    pub fn folded(self) -> FoldedTexts<'a> {
        FoldedTexts(Text::BOTH.map(|text| Folded::new(self.of(text))))
    }

    pub fn of(self, text: Text) -> &'a str {
        match text {
            Text::Description => self.description,
            Text::Quotation => self.quotation,
        }
    }
}
