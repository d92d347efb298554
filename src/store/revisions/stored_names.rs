//! The names by which records are grouped, in every revision.

use diesel::connection::DefaultLoadingMode;
use diesel::prelude::*;

use crate::record::Record;
use crate::store::schema::{revision_sources as sources, revision_terms as terms, revisions};
use crate::store::{Db, Result};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Name {
    Game,
    Type,
    Term,
    Source,
}

impl Name {
    /// Gives each name of this kind to `visit`, oldest first and as often as it was stored.
    pub fn each_stored(self, db: &mut Db, mut visit: impl FnMut(String)) -> Result<()> {
        let rows = revisions::table.order(revisions::id);
        let mut visit_all = |names: &mut dyn Iterator<Item = QueryResult<String>>| {
            for name in names {
                visit(name?);
            }
            QueryResult::Ok(())
        };
        Ok(match self {
            Self::Game => visit_all(
                &mut rows
                    .select(revisions::game)
                    .load_iter::<_, DefaultLoadingMode>(db)?,
            ),
            Self::Type => {
                let types = rows
                    .filter(revisions::kind.is_not_null())
                    .select(revisions::kind.assume_not_null());
                visit_all(&mut types.load_iter::<_, DefaultLoadingMode>(db)?)
            }
            Self::Term => {
                let terms = terms::table
                    .order((terms::revision_id, terms::position))
                    .select(terms::term);
                visit_all(&mut terms.load_iter::<_, DefaultLoadingMode>(db)?)
            }
            Self::Source => {
                let texts = sources::table
                    .order((sources::revision_id, sources::position))
                    .select(sources::text);
                visit_all(&mut texts.load_iter::<_, DefaultLoadingMode>(db)?)
            }
        }?)
    }

    pub fn all_in(record: &mut Record) -> impl Iterator<Item = (Self, &mut String)> {
        let terms = [
            &mut record.regions,
            &mut record.ages,
            &mut record.genders,
            &mut record.social_status,
            &mut record.spaces,
            &mut record.uncertainty,
            &mut record.game_aliases,
        ];
        std::iter::once((Self::Game, &mut record.game))
            .chain(record.kind.iter_mut().map(|kind| (Self::Type, kind)))
            .chain(terms.into_iter().flatten().map(|term| (Self::Term, term)))
            .chain(
                record
                    .sources
                    .iter_mut()
                    .map(|source| (Self::Source, &mut source.text)),
            )
    }
}
