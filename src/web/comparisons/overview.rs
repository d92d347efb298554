//! The head of a comparison: its findings in the order in which a scholar needs them.

use askama::Template;
use itertools::Itertools;

use super::view::View;
use crate::compare::{Comparison, FindingKind, Judgement, Reported, Shown, Standing};
use crate::web::Frame;

/// Findings under one heading.
pub struct Group<'a> {
    pub shown: Vec<&'a Reported>,
    pub folded: Vec<&'a Reported>,
}

#[derive(Template)]
#[template(path = "comparisons/findings.html")]
pub struct Findings<'a> {
    pub view: &'a View<'a>,
    pub frame: &'a Frame,
    pub group: &'a Group<'a>,
    /// Whether each is headed with its kind.
    pub is_titled: bool,
}

impl askama::filters::HtmlSafe for Findings<'_> {}

pub struct Overview<'a> {
    pub differences: Group<'a>,
    pub only_described: Group<'a>,
    pub only_quoted: Group<'a>,
    /// About citations, sources, fields and the like.
    pub queries: Group<'a>,
    pub dismissed: Group<'a>,
    /// Each with its number.
    pub unchecked: Vec<(usize, &'a Judgement)>,
}

impl<'a> Group<'a> {
    /// A fold for one finding would take as much room as it saves.
    fn new(findings: impl Iterator<Item = &'a Reported>, most: usize) -> Self {
        let mut shown = findings.collect_vec();
        let folded = shown.split_off(if shown.len() > most + 1 {
            most
        } else {
            shown.len()
        });
        Self { shown, folded }
    }

    pub fn is_empty(&self) -> bool {
        self.shown.is_empty()
    }

    pub fn len(&self) -> usize {
        self.shown.len() + self.folded.len()
    }

    pub fn disputed(&self) -> usize {
        let all = self.shown.iter().chain(&self.folded);
        all.filter(|own| own.standing == Standing::Disputed).count()
    }
}

impl<'a> Overview<'a> {
    pub fn of(comparison: &'a Comparison) -> Self {
        use FindingKind::{Differs, Omitted, Unattested};
        let all = comparison.findings.iter();
        let of = |kind| all.clone().filter(move |own| own.kind == kind);
        let in_order = |kind| of(kind).sorted_by_key(|own| (own.is_partial, own.words().span));
        let queries = all
            .clone()
            .filter(|own| ![Differs, Unattested, Omitted].contains(&own.kind));
        let clauses = (1..).zip(&comparison.clauses);
        Self {
            differences: Group::new(of(Differs), 6),
            only_described: Group::new(in_order(Unattested), 2),
            only_quoted: Group::new(in_order(Omitted), 2),
            queries: Group::new(queries, 2),
            dismissed: Group::new(comparison.dismissed.iter(), comparison.dismissed.len()),
            unchecked: clauses
                .filter(|(_, own)| own.shown == Shown::Unchecked)
                .collect(),
        }
    }
}
