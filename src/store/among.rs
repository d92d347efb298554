//! `column IN (…)` for any number of ids, as one statement that diesel can cache.
//!
//! `eq_any` writes a new statement for each length of list, and stops at 32,766 ids.

use diesel::QueryResult;
use diesel::expression::{AppearsOnTable, Expression, ValidGrouping};
use diesel::query_builder::{AstPass, QueryFragment, QueryId};
use diesel::sql_types::{Bool, Text};
use diesel::sqlite::Sqlite;

#[derive(Debug)]
pub struct Among<'a, C> {
    column: C,
    ids: &'a str,
}

/// A list of ids, ready to be bound.
pub struct Ids(String);

impl Ids {
    pub fn new(ids: &[i32]) -> Self {
        Self(format!("{ids:?}"))
    }

    pub fn include<C>(&self, column: C) -> Among<'_, C> {
        Among {
            column,
            ids: &self.0,
        }
    }
}

impl<C> Expression for Among<'_, C> {
    type SqlType = Bool;
}

impl<C: ValidGrouping<G>, G> ValidGrouping<G> for Among<'_, C> {
    type IsAggregate = C::IsAggregate;
}

impl<C: AppearsOnTable<T>, T> AppearsOnTable<T> for Among<'_, C> {}

impl<C: QueryId> QueryId for Among<'_, C> {
    type QueryId = Among<'static, C::QueryId>;
    const HAS_STATIC_QUERY_ID: bool = C::HAS_STATIC_QUERY_ID;
}

impl<C: QueryFragment<Sqlite>> QueryFragment<Sqlite> for Among<'_, C> {
    fn walk_ast<'b>(&'b self, mut out: AstPass<'_, 'b, Sqlite>) -> QueryResult<()> {
        self.column.walk_ast(out.reborrow())?;
        out.push_sql(" IN (SELECT value FROM json_each(");
        out.push_bind_param::<Text, _>(self.ids)?;
        out.push_sql("))");
        Ok(())
    }
}
