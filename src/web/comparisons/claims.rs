//! The program's claims on a comparison's page. A ruleset's stand in its own table of rules.

use askama::Template;
use itertools::Itertools;

use crate::claim::{Claim, Origin};
use crate::compare::Comparison;
use crate::ruleset::Text;

#[derive(Template)]
#[template(path = "comparisons/claims.html")]
pub struct Section<'a> {
    family: Option<&'static str>,
    has_ruleset: bool,
    suggested: Vec<&'a Claim>,
    outranked: Vec<&'a Claim>,
}

impl askama::filters::HtmlSafe for Section<'_> {}

impl Section<'_> {
    pub fn of(comparison: &Comparison) -> Section<'_> {
        let claims = &comparison.claims;
        let suggested = claims
            .standing
            .iter()
            .filter(|claim| claim.origin == Origin::Suggestion);
        Section {
            family: claims.family,
            has_ruleset: !comparison.rulesets.is_empty(),
            suggested: suggested.collect(),
            outranked: claims.outranked.iter().collect(),
        }
    }
}

/// The first claim on a rule, and what each text says of that rule.
type Line<'a> = (&'a Claim, [(Text, Vec<&'a Claim>); 2]);

fn lines<'a>(claims: &[&'a Claim]) -> Vec<Line<'a>> {
    let line = |first: &&'a Claim| {
        let of = |text| {
            let own = claims
                .iter()
                .filter(|claim| claim.rule == first.rule && claim.text == text);
            (text, own.copied().collect())
        };
        (*first, Text::BOTH.map(of))
    };
    claims
        .iter()
        .unique_by(|claim| &claim.rule)
        .map(line)
        .collect()
}
