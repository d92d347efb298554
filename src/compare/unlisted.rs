//! Works that a record's quotation cites, though its sources do not list them.

use itertools::Itertools;

use crate::record::{Field, Record};
use crate::text::fold;
use crate::text::short_citation::short_citations;

const MOST_WORKS: usize = 20;

/// Each citation's names and year folded, and its words as they stand. A citation whose author is in a listed source is
/// left out: it is of that work, or else a slip that the comparison reports.
pub fn unlisted_works(record: &Record) -> impl Iterator<Item = (String, &str)> {
    let content = (record.content.as_deref())
        .filter(|_| record.notice(&Field::Source).is_none())
        .unwrap_or_default();
    let mut listed = None;
    let cited = short_citations(content).into_iter().filter(move |cited| {
        let Some(name) = cited.names.last().filter(|_| cited.certain) else {
            return false;
        };
        let listed = listed.get_or_insert_with(|| {
            let keys = record.sources.iter().map(|own| fold::key(&own.text));
            format!(" {} ", keys.into_iter().join(" "))
        });
        !listed.contains(&format!(" {} ", fold::key(name.of(content))))
    });
    cited
        .map(move |cited| cited.head.of(content))
        .map(|words| (fold::key(&words.replace('&', " and ")), words))
        .unique_by(|(key, _)| key.clone())
        .take(MOST_WORKS)
}
