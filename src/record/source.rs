//! The works that a record cites.

#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    pub text: String,
    pub url: Option<String>,
}
