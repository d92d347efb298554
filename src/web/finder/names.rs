//! The search box and pages of a long list of names: games, sources or rulesets.

use actix_web::HttpRequest;

use super::Pager;
use super::panel::with;
use crate::text::fold;
use crate::web::{Failure, address};

pub struct NameSearch {
    /// As typed.
    pub words: Option<String>,
    folded: Vec<String>,
    page: Option<i32>,
}

impl NameSearch {
    pub fn of(request: &HttpRequest) -> Result<Self, Failure> {
        let words = address::parameter(request, "q");
        let each = words.iter().flat_map(|own| own.split_whitespace());
        Ok(Self {
            folded: each.map(fold::key).collect(),
            page: address::ordinal(request, "page")?,
            words,
        })
    }

    /// Whether each word is a part of the text.
    pub fn finds(&self, text: &str) -> bool {
        if self.folded.is_empty() {
            return true;
        }
        let text = fold::key(text);
        self.folded.iter().all(|word| text.contains(word))
    }

    pub fn pager(&self, path: &str, found: usize, per_page: usize) -> Result<Pager, Failure> {
        let first = match &self.words {
            Some(words) => with(path, ("q", words)),
            None => path.to_owned(),
        };
        Pager::new(found, per_page, self.page, first)
    }
}
