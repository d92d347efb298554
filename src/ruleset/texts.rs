//! The two texts of a record that a ruleset reads.

/// One of a record's two accounts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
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

impl<'a> Texts<'a> {
    pub fn of(self, text: Text) -> &'a str {
        match text {
            Text::Description => self.description,
            Text::Quotation => self.quotation,
        }
    }
}
