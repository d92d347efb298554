//! The part of a list's address after `?`, and the search that it asks for.

use crate::archive::{Choice, Error, Facet, Query};
use crate::claim::key;
use crate::gazetteer::{areas_meant, continent_of, country_meant};
use crate::text::fold::{Search, hits};

pub fn check(address: &str) {
    let query = match Query::parse(address) {
        Ok(query) => query,
        Err(Error::Invalid(why)) => return assert!(why.ends_with('.')),
    };
    assert!(query.from.zip(query.to).is_none_or(|(from, to)| from <= to));
    if let Some(bbox) = query.bbox {
        assert!(bbox.west.abs() <= 180.0 && bbox.east.abs() <= 180.0);
        assert!(-90.0 <= bbox.south && bbox.south <= bbox.north && bbox.north <= 90.0);
    }
    let written = query.at("");
    assert_eq!(
        Query::parse(written.trim_start_matches('?')).as_ref(),
        Ok(&query)
    );
    check_search(&query.text);
    for (facet, choice) in &query.choices {
        let Choice::Value(value) = choice else {
            continue;
        };
        match facet {
            Facet::Rule => assert!(key::label(value).contains(": ")),
            Facet::Area => {
                assert!((areas_meant(value).iter()).all(|area| continent_of(area).is_some()));
            }
            Facet::Country => assert_ne!(country_meant(value), Some("")),
            _ => {}
        }
    }
}

fn check_search(typed: &str) {
    let search = Search::parse(typed);
    let phrases = [search.wanted.concat(), search.unwanted].concat();
    // The words go into a query of SQLite's own language, where these have a meaning.
    let is_syntax = |c: char| c.is_whitespace() || (c.is_ascii() && !c.is_ascii_alphanumeric());
    for word in phrases.iter().flat_map(|phrase| &phrase.words) {
        assert!(!word.is_empty() && !word.contains(is_syntax), "{word:?}");
    }
    let found = hits(typed, &phrases);
    assert_eq!(found.is_empty(), phrases.is_empty(), "a text finds itself");
    assert!(found.iter().all(|hit| typed.get(hit.clone()).is_some()));
    assert!(found.windows(2).all(|pair| pair[0].end <= pair[1].start));
}
