//! The home page's form for asking which games were played where, when, and by which rule.

use askama::Template;

use crate::archive::catalogue::{Catalogue, Facet, Value, commonest_rules};

const RULES: usize = 12;
const VALUES: usize = 8;
/// A list with more is no help.
const MOST_CHOICES: usize = 60;

#[derive(Template)]
#[template(path = "browse/question.html")]
pub struct Question<'a> {
    lists: Vec<(Facet, &'a [Value])>,
    rules: Vec<Vec<(&'a Value, usize)>>,
}

impl askama::filters::HtmlSafe for Question<'_> {}

impl<'a> Question<'a> {
    pub fn of(catalogue: &'a Catalogue) -> Self {
        let lists = [Facet::Family, Facet::Area, Facet::Type]
            .map(|facet| (facet, catalogue.values(facet)))
            .into_iter()
            .filter(|(_, values)| (1..=MOST_CHOICES).contains(&values.len()));
        let counted = catalogue.values(Facet::Rule).iter();
        let mut rules = commonest_rules(counted.map(|own| (own, own.records)).collect());
        rules.truncate(RULES);
        rules.iter_mut().for_each(|own| own.truncate(VALUES));
        Self {
            lists: lists.collect(),
            rules,
        }
    }
}
