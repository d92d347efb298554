//! The lists in an import's preview, which say what each column means.

use askama::Template;
use itertools::Itertools;

use super::Submission;
use crate::archive::importing::Delivery;
use crate::import::{Choices, Layout};
use crate::record::column::Column;
use crate::record::one_line;

/// Its controls belong to the form `confirm`, so that a choice cannot be passed over by confirming.
#[derive(Template)]
#[template(path = "edit/column_lists.html")]
pub struct ColumnLists<'a> {
    /// The sheets of each set of headings.
    sets: Vec<Vec<&'a Layout>>,
    meanings: Vec<Column>,
    ticket: &'a str,
}

impl<'a> ColumnLists<'a> {
    pub fn of(delivery: &'a Delivery, ticket: &'a str) -> Self {
        let mut sets = delivery.layouts().into_group_map_by(|own| &own.key);
        let in_order = delivery.layouts().filter_map(|own| sets.remove(&own.key));
        Self {
            sets: in_order.collect(),
            meanings: Column::meanings(),
            ticket,
        }
    }

    pub fn offers_choice(&self) -> bool {
        self.sets.iter().any(|sheets| !sheets[0].is_export)
    }
}

/// The choices that the form makes, unless they are those that the delivery was read with.
pub fn changed_choices(form: &Submission, delivery: &Delivery) -> Option<Choices> {
    let (mut choices, mut is_changed) = (delivery.choices().clone(), false);
    for layout in delivery
        .layouts()
        .filter(|own| !own.is_export)
        .unique_by(|own| &own.key)
    {
        let meaning = |index| {
            form.text(&format!("column-{}-{index}", layout.key))
                .parse()
                .ok()
        };
        let game = form
            .all(&format!("game-{}", layout.key))
            .next()
            .map(one_line);
        let game = game
            .or_else(|| layout.game.clone())
            .filter(|game| !game.is_empty());
        is_changed |= choices.pick(layout, meaning, game);
    }
    is_changed.then_some(choices)
}
