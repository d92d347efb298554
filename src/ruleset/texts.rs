//! The two texts of a record that a ruleset reads.

use crate::text::anchor::Folded;

/// One of a record's two accounts.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "lowercase")]
pub enum Text {
    /// The field `rules`.
    Description,
    /// The field `content`.
    Quotation,
}

impl Text {
    pub const BOTH: [Text; 2] = [Text::Description, Text::Quotation];

    /// The key under which a ruleset file gives what this text says.
    pub(super) fn key(self) -> &'static str {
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
}

impl<'a> Texts<'a> {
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
