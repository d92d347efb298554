//! A review file: a sheet with a clause or a finding in each row, and a verdict in those that a scholar has filled in.

use strum::VariantArray;

use super::body::Body;
use super::header::Header;
use crate::import::Batch;
use crate::record::heading_key;

/// The columns that are read. The others only help the reviewer.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum ReviewCell {
    Id,
    About,
    Words,
    Suggestion,
    WhySuggested,
    Verdict,
    Passages,
    Reason,
    Reviewer,
    Occurrence,
    Texts,
    SuggestedBy,
}

pub struct ReviewRow {
    /// The text and the place of each cell, in the order of [`ReviewCell`].
    cells: Vec<(String, String)>,
}

impl ReviewRow {
    pub fn get(&self, cell: ReviewCell) -> &str {
        &self.cells[cell as usize].0
    }

    pub fn place(&self, cell: ReviewCell) -> String {
        self.cells[cell as usize].1.clone()
    }

    /// Files without this column date from when a difference needed no passage, and must still load.
    pub fn must_name_passage(&self) -> bool {
        !self.get(ReviewCell::SuggestedBy).is_empty()
    }

    /// Gives a blank cell a text.
    pub fn fill(&mut self, cell: ReviewCell, text: &str) {
        let own = &mut self.cells[cell as usize].0;
        if own.is_empty() {
            text.trim().clone_into(own);
        }
    }
}

fn column(header: &Header, cell: ReviewCell) -> Option<usize> {
    let under = |key: &str| (0..header.width()).find(|&at| heading_key(header.heading(at)) == key);
    // A sheet of one's own, with clauses alone, is likely to call them that.
    under(&cell.to_string()).or_else(|| under("clause").filter(|_| cell == ReviewCell::Words))
}

pub fn recognise(header: &Header) -> bool {
    [ReviewCell::Id, ReviewCell::Words, ReviewCell::Verdict]
        .into_iter()
        .all(|cell| column(header, cell).is_some())
}

pub fn read(body: &Body, batch: &mut Batch) {
    let header = body.header;
    let columns: Vec<Option<usize>> = ReviewCell::VARIANTS
        .iter()
        .map(|&cell| column(header, cell))
        .collect();
    let before = batch.reviews.len();
    for row in body.rows() {
        let cell = |column: &Option<usize>| match *column {
            Some(index) => (
                header.text(&row, index).trim().to_owned(),
                header.locate(&row, index),
            ),
            None => (String::new(), row.place.clone()),
        };
        let review = ReviewRow {
            cells: columns.iter().map(cell).collect(),
        };
        let differs = review
            .get(ReviewCell::Verdict)
            .eq_ignore_ascii_case("differs");
        if differs && review.get(ReviewCell::Passages).is_empty() && !review.must_name_passage() {
            batch.warning(
                review.place(ReviewCell::Passages),
                "The difference names no passage, so nobody can check it. Add the words of the quotation in the column passages.",
            );
        }
        if !review.get(ReviewCell::Verdict).is_empty() {
            batch.reviews.push(review);
        } else if !review.get(ReviewCell::Reason).is_empty() {
            batch.warning(
                review.place(ReviewCell::Verdict),
                "The row has a reason but no verdict, so it was passed over. Give it a verdict.",
            );
        }
    }
    if batch.reviews.len() == before {
        batch.warning(
            &header.place,
            "No row of this review file has a verdict yet. Fill in the column verdict.",
        );
    }
}
