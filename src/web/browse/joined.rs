//! The other spellings of a game or a source.

use actix_web::HttpResponse;
use actix_web::http::header;

use crate::archive::catalogue::{Catalogue, Facet};
use crate::record::Source;
use crate::web::address::Named;

pub fn spellings(catalogue: &Catalogue, kind: Facet, key: &str) -> Vec<String> {
    let own = (catalogue.spellings(kind).iter()).filter(|own| own.name.key == key);
    own.map(|own| own.value.text.clone()).collect()
}

/// From the address of a spelling that was joined to another, or of a source whose authors were once told otherwise.
/// No reply is cached unasked, so an undoing shows at once.
pub fn redirect(catalogue: &Catalogue, kind: Facet, named: &Named) -> Option<HttpResponse> {
    let mut spellings = catalogue.spellings(kind).iter();
    let is_meant = |key: &str| {
        key == named.name || (kind == Facet::Source && Source::is_same_slug(&named.name, key))
    };
    let joined = spellings.find(|own| is_meant(&own.value.key));
    let renamed = || catalogue.values(kind).iter().find(|own| is_meant(&own.key));
    let name = joined.map(|own| &own.name).or_else(renamed)?;
    let suffix = named
        .suffix
        .map(|own| format!(".{own}"))
        .unwrap_or_default();
    let address = format!("/{}s/{}{suffix}", kind.name(), name.key);
    let mut reply = HttpResponse::MovedPermanently();
    Some(reply.insert_header((header::LOCATION, address)).finish())
}
