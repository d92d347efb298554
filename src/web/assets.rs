//! The embedded styles, scripts and pictures.

use actix_web::HttpResponse;
use actix_web::http::header;
use actix_web::web::{Path, ServiceConfig};
use include_dir::{Dir, include_dir};
use sha2::{Digest, Sha256};

use super::route::get;
use super::{Failure, Reply};

static STATIC: Dir = include_dir!("$CARGO_MANIFEST_DIR/static");

pub fn routes(config: &mut ServiceConfig) {
    config.route("/static/{path:.+}", get(asset));
}

async fn asset(path: Path<String>) -> Reply {
    let file = STATIC
        .get_file(&*path)
        .ok_or_else(|| Failure::not_found("There is no such file."))?;
    let media_type = match path.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("json") => "application/json",
        _ => "text/plain; charset=utf-8",
    };
    Ok(HttpResponse::Ok()
        .content_type(media_type)
        .insert_header((
            header::ETAG,
            format!("\"{}\"", hex::encode(&Sha256::digest(file.contents())[..8])),
        ))
        .body(file.contents()))
}
