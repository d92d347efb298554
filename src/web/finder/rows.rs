//! One page of a query's matches, as a table.

use std::sync::Arc;

use askama::Template;

use crate::archive::catalogue::{Facet, Matches, StatedRule};
use crate::archive::excerpt::Excerpt;
use crate::archive::{Archive, Revision};
use crate::record::Field;
use crate::web::atlas::Situation;
use crate::web::selections::Picker;
use crate::web::{Failure, Frame, address};

#[derive(Template)]
#[template(path = "finder/rows.html")]
pub struct Rows {
    rows: Vec<Row>,
    pager: Pager,
    /// For a curator, who can tick rows.
    picker: Option<Picker>,
}

impl askama::filters::HtmlSafe for Rows {}

struct Row {
    revision: Arc<Revision>,
    /// Its permanent address when an earlier state is shown, and otherwise its page.
    address: String,
    excerpt: Option<Excerpt>,
    /// Its words for the rules that were asked for.
    stated: Vec<StatedRule>,
    playable: bool,
    place: Situation,
}

impl Rows {
    pub const PER_PAGE: usize = 25;

    /// `here` is the address of the first page.
    pub fn load(
        archive: &Archive,
        frame: &Frame,
        matches: &Matches,
        page: Option<i32>,
        here: String,
    ) -> Result<Self, Failure> {
        let pager = Pager::new(matches.total(), Self::PER_PAGE, page, here)?;
        let cards = matches.cards().skip(pager.skipped()).take(Self::PER_PAGE);
        let revisions =
            archive.recent_revisions(&cards.clone().map(|card| card.row).collect::<Vec<_>>())?;
        let stated = archive.stated_rules(matches, &revisions)?;
        let rows = itertools::izip!(revisions, cards, stated).map(|(revision, card, stated)| Row {
            address: match matches.query.as_of {
                Some(_) => address::revision(&card.id, revision.number),
                None => address::record(&card.id),
            },
            excerpt: Excerpt::of(&revision.record, &matches.phrases)
                .filter(|_| stated.is_empty() || !matches.phrases.is_empty()),
            stated,
            playable: matches
                .catalogue
                .values_of(card, Facet::Playable)
                .any(|value| value.key == "yes"),
            place: Situation::of(matches.catalogue.gazetteer(), &revision.record),
            revision,
        });
        Ok(Self {
            rows: rows.collect(),
            pager,
            picker: Picker::of_list(archive, frame, &matches.query, matches.total())?,
        })
    }
}

#[derive(Template)]
#[template(path = "finder/pager.html")]
pub struct Pager {
    page: usize,
    pages: usize,
    per_page: usize,
    first: String,
}

impl askama::filters::HtmlSafe for Pager {}

impl Pager {
    /// `first` is the address of the first page.
    pub fn new(
        total: usize,
        per_page: usize,
        page: Option<i32>,
        first: String,
    ) -> Result<Self, Failure> {
        let (page, pages) = (
            page.map_or(1, |page| page as usize),
            total.div_ceil(per_page).max(1),
        );
        if page > pages {
            let message = format!("There is no page {page}: the last is {pages}.");
            return Err(Failure::not_found(message).onward("Go to the first page", first));
        }
        Ok(Self {
            page,
            pages,
            per_page,
            first,
        })
    }

    pub fn skipped(&self) -> usize {
        (self.page - 1) * self.per_page
    }

    /// This page's part of a list.
    pub fn cut<'a, T>(&self, all: &'a [T]) -> &'a [T] {
        let rest = all.get(self.skipped()..).unwrap_or_default();
        &rest[..rest.len().min(self.per_page)]
    }

    pub fn is_needed(&self) -> bool {
        self.pages > 1
    }

    /// Of the page that has an item, counted from 0.
    pub fn address_of(&self, item: usize) -> String {
        self.address(item / self.per_page + 1)
    }

    fn address(&self, page: usize) -> String {
        match page {
            1 => self.first.clone(),
            _ => format!(
                "{}{}page={page}",
                self.first,
                if self.first.contains('?') { '&' } else { '?' }
            ),
        }
    }

    /// The first, the last and the near pages, each with whether some are left out before it.
    fn numbers(&self) -> Vec<(usize, bool)> {
        let near = self.page.saturating_sub(2).max(1)..=(self.page + 2).min(self.pages);
        let shown: std::collections::BTreeSet<usize> = near.chain([1, self.pages]).collect();
        shown
            .iter()
            .map(|&page| (page, page > 1 && !shown.contains(&(page - 1))))
            .collect()
    }
}
