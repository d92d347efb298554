//! What all requests share.

use std::sync::Arc;

use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse};

use super::Failure;
use super::edit::EditSession;
use super::host::Reach;
use super::work::{Work, Workers, off_thread};
use crate::archive::Archive;
use crate::experiment;

pub struct Site {
    pub archive: Arc<Archive>,
    pub reach: Reach,
    /// Present only under `serve --edit`.
    pub edit_session: Option<EditSession>,
    /// For computer moves and pasted texts: work that may take seconds.
    pub thinkers: Workers,
    /// For searches and other reading that grows with the archive.
    pub readers: Workers,
    pub exporters: Workers,
    pub experiments: experiment::Queue,
    /// Present while a static site is made of its pages.
    pub publishing: Option<Extent>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    Full,
    /// For many records: pages leave out what other pages say too.
    Lean,
}

impl Site {
    pub fn new(archive: Archive, edit_session: Option<EditSession>) -> Self {
        let cores = std::thread::available_parallelism().map_or(2, usize::from);
        Self {
            archive: Arc::new(archive),
            reach: Reach::Loopback,
            edit_session,
            // One core is left for pages.
            thinkers: Workers::new((cores - 1).max(1), 4),
            readers: Workers::new(cores.clamp(2, 8), 256),
            exporters: Workers::new(16, 16),
            experiments: experiment::Queue::default(),
            publishing: None,
        }
    }

    pub fn is_lean(&self) -> bool {
        self.publishing == Some(Extent::Lean)
    }

    /// Reads the archive in its turn among the `readers`.
    pub fn read<T: Send + 'static>(
        &self,
        read: impl FnOnce(&Archive) -> Result<T, Failure> + Send + 'static,
    ) -> Work<'_, T> {
        let archive = Arc::clone(&self.archive);
        self.readers.run(move || read(&archive))
    }

    /// The same, for a page.
    pub fn page(
        &self,
        render: impl FnOnce(&Archive) -> Result<String, Failure> + Send + 'static,
    ) -> Work<'_, HttpResponse> {
        let archive = Arc::clone(&self.archive);
        self.readers.page(move || render(&archive))
    }

    /// Makes a change off the threads that answer requests, since it may have to wait for another writer.
    pub fn write<T: Send + 'static>(
        &self,
        change: impl FnOnce(&Archive) -> T + Send + 'static,
    ) -> Work<'static, T> {
        let archive = Arc::clone(&self.archive);
        off_thread(move || change(&archive))
    }

    pub fn of(request: &HttpRequest) -> &Data<Self> {
        request
            .app_data()
            .expect("the server gives every app its site")
    }
}
