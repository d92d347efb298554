//! What a curator needs beside records, to put them in a selection.

use askama::Template;

use crate::archive::Archive;
use crate::archive::catalogue::Query;
use crate::archive::selections::Head;
use crate::web::{Failure, Frame, address};

#[derive(Template)]
#[template(path = "selections/picker.html")]
pub struct Picker {
    token: String,
    all: Vec<Head>,
    offered: Offered,
}

impl askama::filters::HtmlSafe for Picker {}

enum Offered {
    /// The ticked rows of a list, or all that it finds.
    List(String, usize),
    /// One record, with the names of the selections that have it.
    Record(String, Vec<String>),
}

impl Picker {
    /// `None` for a visitor.
    pub fn of_list(
        archive: &Archive,
        frame: &Frame,
        query: &Query,
        total: usize,
    ) -> Result<Option<Self>, Failure> {
        Self::new(archive, frame, Offered::List(query.at(""), total))
    }

    pub fn of_record(archive: &Archive, frame: &Frame, id: &str) -> Result<Option<Self>, Failure> {
        if frame.curator.is_none() {
            return Ok(None);
        }
        let holders = archive.selections_with(id)?;
        Self::new(archive, frame, Offered::Record(id.to_owned(), holders))
    }

    fn new(archive: &Archive, frame: &Frame, offered: Offered) -> Result<Option<Self>, Failure> {
        let Some(curator) = &frame.curator else {
            return Ok(None);
        };
        Ok(Some(Self {
            token: curator.token.clone(),
            all: archive.selections(true)?,
            offered,
        }))
    }
}
