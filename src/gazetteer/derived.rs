//! A place that is known only from a name.

use std::fmt;

use super::Lands;
use crate::record::Point;

#[derive(Clone, Debug, PartialEq)]
pub struct Derived {
    pub lands: Lands,
    /// Where it is drawn. A continent, or a name with several meanings in one, has none.
    pub middle: Option<Point>,
    pub basis: Basis,
}

/// Whose word it is, with the name as they have it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Basis {
    Area,
    Country(&'static str),
    Province(&'static str),
    Language(&'static str),
    Table(&'static str),
    /// With the number of the change.
    Curator(i32),
}

/// Follows the word “placed”.
impl fmt::Display for Basis {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Area => write!(out, "as a part of the world"),
            Self::Country(name) => write!(out, "as today’s country {name}, by Natural Earth"),
            Self::Province(name) => write!(out, "as the province {name}, by Natural Earth"),
            Self::Language(name) => write!(out, "where Glottolog has the language {name}"),
            Self::Table(name) => write!(out, "as {name}, by a model-labelled table"),
            Self::Curator(change) => write!(out, "by a curator, in change {change}"),
        }
    }
}
