//! Seals each change with a hash of its rows and of the seal before, so that one seal stands for a whole state.
//!
//! Tables are found in the schema: a row belongs to the change in its `change_id`, or else to that of
//! the row which it refers to. Seals are stored and cited, so the hash must never change. An empty
//! table or a NULL adds nothing to it, which lets later migrations add either.

use std::collections::{BTreeMap, HashMap};

use diesel::connection::{DefaultLoadingMode, LoadConnection};
use diesel::prelude::*;
use diesel::row::{Field, Row};
use diesel::sql_types::{Integer, Text};
use diesel::sqlite::{Sqlite, SqliteType};
use sha2::{Digest, Sha256};

use super::schema::changes;
use super::{Db, Result};

/// Tables that are rebuilt, and so are checked against what they are made from, and the seals themselves.
const UNSEALED: [&str; 5] = ["catalogue", "findings", "fingerprints", "profiles", "seals"];
const CHECK_DIGITS: usize = 8;

diesel::table! {
    seals (change_id) {
        change_id -> Integer,
        sha256 -> Text,
    }
}

/// The hashes of one change's rows.
type Rows = Vec<[u8; 32]>;

#[derive(QueryableByName)]
struct Table {
    #[diesel(sql_type = Text)]
    name: String,
    /// Gives the change and all columns of each row that came after the change `?`.
    #[diesel(sql_type = Text)]
    rows_after: String,
}

const TABLES: &str = r#"
    WITH direct AS (
        SELECT t.name FROM sqlite_schema t, pragma_table_info(t.name) c
        WHERE t.type = 'table' AND t.rootpage > 0 AND c.name = 'change_id'
    )
    SELECT 'changes' AS name, 'SELECT id, * FROM changes WHERE id > ?' AS rows_after
    UNION ALL
    SELECT name, format('SELECT change_id, * FROM "%w" WHERE change_id > ?', name) FROM direct
    UNION ALL
    SELECT t.name, format(
        'SELECT p.change_id, t.* FROM "%w" p CROSS JOIN "%w" t ON t."%w" = p.id WHERE p.change_id > ?',
        k."table", t.name, k."from")
    FROM sqlite_schema t, pragma_foreign_key_list(t.name) k
    WHERE t.type = 'table' AND t.name NOT IN direct AND k."table" IN direct"#;

/// Seals every change after the last that has a seal.
pub(super) fn extend(db: &mut Db) -> Result<()> {
    let last = seals::table.order(seals::change_id.desc()).first(db);
    let (sealed, mut previous): (i32, String) = last.optional()?.unwrap_or_default();
    for (change, rows) in rows_after(db, sealed)? {
        previous = seal(&previous, rows);
        diesel::insert_into(seals::table)
            .values((seals::change_id.eq(change), seals::sha256.eq(&previous)))
            .execute(db)?;
    }
    Ok(())
}

/// The changes whose rows do not give their seal.
pub fn broken(db: &mut Db) -> Result<Vec<i32>> {
    let stored: HashMap<i32, String> = seals::table.load(db)?.into_iter().collect();
    let (mut broken, mut previous) = (Vec::new(), "");
    for (change, rows) in rows_after(db, 0)? {
        let own = stored.get(&change).map_or("", String::as_str);
        broken.extend((seal(previous, rows) != own).then_some(change));
        previous = own;
    }
    Ok(broken)
}

/// The start of a change's seal: enough to tell the state after it from another with the same number.
pub fn check(db: &mut Db, change: i32) -> Result<Option<String>> {
    let seal = seals::table.find(change).select(seals::sha256);
    let seal: Option<String> = seal.first(db).optional()?;
    Ok(seal.map(|seal| seal.chars().take(CHECK_DIGITS).collect()))
}

/// A change's name in every archive. A copy of the file has the same names, and a restored one never uses one again.
pub fn name(db: &mut Db, change: i32) -> Result<String> {
    let seal: String = seals::table.find(change).select(seals::sha256).first(db)?;
    Ok(hex::encode(&Sha256::digest(seal)[..10]))
}

/// A state of the archive. The number alone is used again after a backup is restored.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub change: i32,
    pub check: String,
}

pub fn latest(db: &mut Db) -> Result<State> {
    let (change, seal): (i32, String) = seals::table.order(seals::change_id.desc()).first(db)?;
    let check = seal.chars().take(CHECK_DIGITS).collect();
    Ok(State { change, check })
}

fn seal(previous: &str, mut rows: Rows) -> String {
    rows.sort_unstable();
    let hash = Sha256::new_with_prefix(previous).chain_update(rows.as_flattened());
    hex::encode(hash.finalize())
}

fn rows_after(db: &mut Db, sealed: i32) -> Result<BTreeMap<i32, Rows>> {
    let later = changes::table.filter(changes::id.gt(sealed));
    let later: Vec<i32> = later.select(changes::id).load(db)?;
    let mut rows: BTreeMap<i32, Rows> = later.into_iter().map(|id| (id, Rows::new())).collect();
    let mut tables: Vec<Table> = diesel::sql_query(TABLES).load(db)?;
    tables.retain(|table| !UNSEALED.contains(&table.name.as_str()));
    for table in tables {
        let query = diesel::sql_query(table.rows_after).bind::<Integer, _>(sealed);
        for row in LoadConnection::<DefaultLoadingMode>::load(db, query)? {
            let row = row?;
            let change = row
                .get(0)
                .and_then(|field| Some(field.value()?.read_integer()));
            if let Some(own) = change.and_then(|change| rows.get_mut(&change)) {
                own.push(hash_row(&table.name, &row));
            }
        }
    }
    Ok(rows)
}

fn hash_row<'a>(table: &str, row: &impl Row<'a, Sqlite>) -> [u8; 32] {
    let mut hash = Sha256::new();
    let mut add = |bytes: &[u8]| {
        hash.update((bytes.len() as u64).to_be_bytes());
        hash.update(bytes);
    };
    add(table.as_bytes());
    for field in (1..row.field_count()).filter_map(|index| row.get(index)) {
        let Some(mut value) = field.value() else {
            continue;
        };
        add(field.field_name().unwrap_or_default().as_bytes());
        match value.value_type() {
            Some(SqliteType::Long) => add(&value.read_long().to_be_bytes()),
            Some(SqliteType::Double) => add(&value.read_double().to_be_bytes()),
            _ => add(value.read_blob()),
        }
    }
    hash.finalize().into()
}
