//! When a piece of evidence dates from.

/// A date or range as given, beside its two ends in EDTF at the precision given.
#[derive(Clone, Debug, PartialEq)]
pub struct Date {
    pub text: String,
    pub start: Option<String>,
    pub end: Option<String>,
}
