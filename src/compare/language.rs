//! The language of a quotation.

use serde::{Deserialize, Serialize};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display,
)]
pub enum Language {
    English,
    French,
    German,
    Spanish,
    Portuguese,
}
