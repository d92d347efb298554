//! The three ways in which a use case reaches the database.

use super::{Archive, Result, suppression};
use crate::store::Db;

/// Boxed, so that what stands around a use case is compiled once and not for each of them.
type Work<'a> = Box<dyn FnOnce(&mut Db) -> Result<()> + 'a>;

enum Way {
    Query,
    Read,
    Write,
}

impl Archive {
    pub(super) fn read<T>(&self, work: impl FnOnce(&mut Db) -> Result<T>) -> Result<T> {
        self.answer(Way::Read, work)
    }

    /// For a single query.
    pub(super) fn read_without_transaction<T>(
        &self,
        work: impl FnOnce(&mut Db) -> Result<T>,
    ) -> Result<T> {
        self.answer(Way::Query, work)
    }

    pub(super) fn write<T>(&self, work: impl FnOnce(&mut Db) -> Result<T>) -> Result<T> {
        self.answer(Way::Write, work)
    }

    fn answer<T>(&self, way: Way, work: impl FnOnce(&mut Db) -> Result<T>) -> Result<T> {
        let mut answer = None;
        self.run(way, Box::new(|db| work(db).map(|done| answer = Some(done))))?;
        Ok(answer.expect("work that did not fail has answered"))
    }

    fn run(&self, way: Way, work: Work) -> Result<()> {
        self.following(|| match way {
            Way::Query => self.database.read_without_transaction(work),
            Way::Read => self.database.read(work),
            Way::Write => self.database.write(|db| {
                work(db)?;
                suppression::keep_reasons_masked(db)?;
                self.keep_catalogue(db)
            }),
        })
    }
}
