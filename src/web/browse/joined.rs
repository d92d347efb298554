//! The other spellings of a game or a source.

use actix_web::HttpResponse;
use actix_web::http::header;

use crate::archive::catalogue::{Catalogue, Facet};
use crate::web::address::Named;

pub fn spellings(catalogue: &Catalogue, kind: Facet, key: &str) -> Vec<String> {
    let own = (catalogue.spellings(kind).iter()).filter(|own| own.name.key == key);
    own.map(|own| own.value.text.clone()).collect()
}

/// From the address of a spelling that was joined to another. No reply is cached unasked, so an undoing shows at once.
pub fn redirect(catalogue: &Catalogue, kind: Facet, named: &Named) -> Option<HttpResponse> {
    let mut spellings = catalogue.spellings(kind).iter();
    let name = &spellings.find(|own| own.value.key == named.name)?.name;
    let suffix = named
        .suffix
        .map(|own| format!(".{own}"))
        .unwrap_or_default();
    let address = format!("/{}s/{}{suffix}", kind.name(), name.key);
    let mut reply = HttpResponse::MovedPermanently();
    Some(reply.insert_header((header::LOCATION, address)).finish())
}
