//! Parses markup within bounds. A few kilobytes can ask an HTML parser for hours of work, or gigabytes of elements.

use std::time::{Duration, Instant};

use html5ever::driver::{self, ParseOpts};
use html5ever::tendril::TendrilSink;
use scraper::{Html, HtmlTreeSink};

/// As in browsers. The work for each tag grows with the depth.
const MAX_DEPTH: usize = 512;
/// Elements, attributes and texts. The portal's longest page has about a fifth of this.
pub const MAX_PARTS: usize = 1_000_000;
/// The bounds are checked after each piece of the page.
const PIECE_BYTES: usize = 1024;

/// The page, or the limit that it is past. `time` stops whatever else is slow.
pub fn parse(markup: &str, time: Duration) -> Result<Html, String> {
    let sink = HtmlTreeSink::new(Html::new_document());
    let mut parser = driver::parse_document(sink, ParseOpts::default());
    // Tags that are left open are copied into each paragraph after them, so a page can have more parts than bytes.
    let most_parts = MAX_PARTS.min(markup.len() + 100);
    let (started, mut rest, mut nodes, mut parts) = (Instant::now(), markup, 0, 0);
    while !rest.is_empty() {
        let piece;
        (piece, rest) = rest.split_at(rest.floor_char_boundary(PIECE_BYTES));
        parser.process(piece.into());
        let page = parser.tokenizer.sink.sink.0.borrow();
        let all = page.tree.nodes();
        let added = all.len() - std::mem::replace(&mut nodes, all.len());
        for node in all.rev().take(added) {
            parts += 1 + node.value().as_element().map_or(0, |tag| tag.attrs.len());
            if node.ancestors().nth(MAX_DEPTH).is_some() {
                return Err(format!("{MAX_DEPTH} nested elements"));
            }
        }
        if parts > most_parts {
            return Err(format!("{most_parts} elements and attributes"));
        } else if started.elapsed() >= time {
            return Err(format!("{} seconds for reading it", time.as_secs()));
        }
    }
    Ok(parser.finish())
}

#[cfg(test)]
#[test]
fn reading_stops_when_its_time_is_up() {
    assert!(
        parse("<p>Text", Duration::ZERO)
            .unwrap_err()
            .contains("seconds")
    );
}
