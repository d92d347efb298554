//! A piece of evidence, and the values in it.

mod author;
mod calendar;
mod citation;
pub mod column;
mod coordinates;
mod date;
mod date_text;
mod evidence;
mod field;
pub mod guard;
mod json;
mod notations;
pub mod notice;
mod pattern;
mod place;
mod reading;
mod same_work;
#[cfg(test)]
pub mod seeded;
mod slug;
mod source;
mod spacing;
mod terms;
#[cfg(test)]
mod tests;
mod update;

pub use author::Author;
pub use calendar::Moment;
pub use citation::{Citation, Work};
pub use date::Date;
pub use date_text::DayOrder;
pub use evidence::{Record, Warning, percentage};
pub use field::{Field, Fields, heading_key};
pub use pattern::pattern;
pub use place::{Place, Point};
pub use slug::{ascii_words, game_slug, short_hash};
pub use source::Source;
pub use spacing::{composed, tidy};
pub use terms::{join_terms, vocabulary};

pub use crate::text::one_line;
