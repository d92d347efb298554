//! The fields of a record, as they are named in sheets, forms and corrections.

use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Field {
    Id,
    Game,
    Type,
    Location,
    Date,
    /// The name of the ruleset that the record's editors file it under.
    Ruleset,
    /// The description.
    Rules,
    /// The quotation, with its short citation and the editors' remarks.
    Content,
    Confidence,
    Ages,
    Genders,
    SocialStatus,
    Spaces,
    Uncertainty,
    Source,
    SourceUrls,
    GameAliases,
    GameDescription,
    /// A column of the scholar's own, under its heading.
    Extra(String),
}

/// Fields as text. An empty text says that the field is empty; a missing key says nothing about it.
pub type Fields = BTreeMap<Field, String>;
