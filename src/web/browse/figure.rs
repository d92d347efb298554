//! A figure's picture.

use actix_web::HttpResponse;
use actix_web::http::header;
use actix_web::web::{Data, Path};

use crate::archive::Figure;
use crate::web::address::Named;
use crate::web::{Reply, Site};

pub async fn current(site: Data<Site>, number: Path<i32>) -> Reply {
    Ok(picture(site.archive.figure(*number, None)?))
}

/// One that was removed, or whose record was withdrawn, is still part of the revisions that had it.
pub async fn past(site: Data<Site>, named: Named, path: Path<(String, i32, i32)>) -> Reply {
    let (_, revision, number) = *path;
    Ok(picture(
        site.archive.figure(number, Some((&named.name, revision)))?,
    ))
}

fn picture((figure, bytes): (Figure, Vec<u8>)) -> HttpResponse {
    HttpResponse::Ok()
        .content_type(figure.media_type)
        // Not the hash alone, under which a cache may hold the picture with its metadata.
        .insert_header((header::ETAG, format!("\"{}-bare\"", figure.sha256)))
        .body(bytes)
}
