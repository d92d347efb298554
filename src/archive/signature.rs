//! Who makes a change, and why.

use super::{Change, Error, Result};
use crate::store::{self, Db};

pub(super) const MAX_CHARS: usize = 2_000;

#[derive(Clone)]
pub struct Signature {
    by: Option<String>,
    why: Option<String>,
}

impl Signature {
    /// For a judgement, which always needs a name and a reason.
    pub fn new(by: &str, why: &str) -> Result<Self> {
        match Self::optional(Some(by), Some(why))? {
            Self { by: None, .. } => Err(Error::Invalid(
                "Give your name: each change is kept under one.".into(),
            )),
            Self { why: None, .. } => Err(Error::Invalid(
                "Give a reason: each change is kept with one.".into(),
            )),
            signature => Ok(signature),
        }
    }

    /// For an import, whose file already says where it came from.
    pub fn optional(by: Option<&str>, why: Option<&str>) -> Result<Self> {
        let tidy = |what: &str, text: Option<&str>| match text.map(str::trim) {
            Some(text) if text.chars().count() > MAX_CHARS => Err(Error::Invalid(format!(
                "The {what} is longer than {MAX_CHARS} characters. Shorten it."
            ))),
            text => Ok(text.filter(|text| !text.is_empty()).map(str::to_owned)),
        };
        Ok(Self {
            by: tidy("name", by)?,
            why: tidy("reason", why)?,
        })
    }

    /// For what the program does by itself.
    pub(super) fn of_program(why: &str) -> Self {
        Self {
            by: Some(format!("Ludarium {}", crate::VERSION)),
            why: Some(why.to_owned()),
        }
    }

    pub(super) fn by(&self) -> Option<&str> {
        self.by.as_deref()
    }

    /// Opens a new entry in the archive's log.
    pub(super) fn sign(&self, db: &mut Db, summary: &str) -> Result<Change> {
        Ok(store::changes::append(
            db,
            summary,
            self.by.as_deref(),
            self.why.as_deref(),
        )?)
    }
}
