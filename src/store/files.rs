//! The exact bytes of everything that was imported or attached.

use diesel::prelude::*;
use serde::Serialize;
use sha2::{Digest, Sha256};

use super::schema::{blobs, files};
use super::{Db, Result};

#[derive(Clone, Debug, PartialEq, Queryable, Serialize, utoipa::ToSchema)]
pub struct File {
    #[serde(skip)]
    pub id: i32,
    pub change: i32,
    pub name: String,
    pub format: String,
    pub size: i64,
    pub sha256: String,
}

pub fn sha256(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

/// The checksum of a row's values.
pub(super) fn checksum(values: &serde_json::Value) -> String {
    sha256(values.to_string().as_bytes())
}

/// Keeps the bytes once, however often they arrive, and returns their hash.
pub fn keep(db: &mut Db, bytes: &[u8]) -> Result<String> {
    let hash = sha256(bytes);
    diesel::insert_or_ignore_into(blobs::table)
        .values((blobs::sha256.eq(&hash), blobs::bytes.eq(bytes)))
        .execute(db)?;
    Ok(hash)
}

pub fn append(db: &mut Db, change: i32, name: &str, format: &str, bytes: &[u8]) -> Result<File> {
    let hash = keep(db, bytes)?;
    Ok(diesel::insert_into(files::table)
        .values((
            files::change_id.eq(change),
            files::name.eq(name),
            files::format.eq(format),
            files::size.eq(bytes.len() as i64),
            files::sha256.eq(hash),
        ))
        .get_result(db)?)
}

pub(super) fn find(db: &mut Db, id: i32) -> Result<Option<File>> {
    Ok(files::table.find(id).first(db).optional()?)
}

pub fn all(db: &mut Db) -> Result<Vec<File>> {
    Ok(files::table.order(files::id).load(db)?)
}

pub fn bytes(db: &mut Db, sha256: &str) -> Result<Option<Vec<u8>>> {
    Ok(blobs::table
        .find(sha256)
        .select(blobs::bytes)
        .first(db)
        .optional()?)
}

/// The hashes of all files and figures.
pub fn hashes(db: &mut Db) -> Result<Vec<String>> {
    Ok(blobs::table.select(blobs::sha256).load(db)?)
}
