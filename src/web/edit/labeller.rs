//! Has a language model read records in the background, one run at a time.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use actix_web::http::StatusCode;

use crate::archive::Archive;
use crate::archive::catalogue::Query;
use crate::archive::labels::{LabelProgress, LabelRun};
use crate::chat::Client;
use crate::web::Failure;

pub struct Labeller {
    /// Set when the server starts, and never from a page, which could otherwise send the key elsewhere.
    pub client: Option<Client>,
    latest: Arc<Mutex<Latest>>,
}

/// The run that is under way, or else the last one.
#[derive(Clone, Default)]
pub struct Latest {
    /// From 1. Forms carry it, so that one for the next run is not taken for a repeat.
    pub number: usize,
    pub query: Query,
    pub progress: LabelProgress,
    pub is_running: bool,
    pub is_stopping: bool,
}

fn lock(latest: &Mutex<Latest>) -> MutexGuard<'_, Latest> {
    latest.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Labeller {
    pub fn new(client: Option<Client>) -> Self {
        Self {
            client,
            latest: Arc::default(),
        }
    }

    pub fn latest(&self) -> Latest {
        lock(&self.latest).clone()
    }

    pub fn start(&self, archive: Arc<Archive>, query: Query, run: LabelRun) -> Result<(), Failure> {
        let mut latest = lock(&self.latest);
        if latest.is_running {
            let busy = Failure::new(
                StatusCode::CONFLICT,
                "The model is still reading other records.",
            );
            return Err(busy.onward("See how far it is", super::labelling::PROGRESS));
        }
        *latest = Latest {
            number: latest.number + 1,
            query,
            progress: run.start(),
            is_running: true,
            is_stopping: false,
        };
        let shared = Arc::clone(&self.latest);
        std::thread::spawn(move || {
            let outcome = run.run(&archive, &mut |progress| {
                let mut latest = lock(&shared);
                latest.progress.clone_from(progress);
                !latest.is_stopping
            });
            let mut latest = lock(&shared);
            (latest.progress, latest.is_running) = (outcome, false);
        });
        Ok(())
    }

    pub fn stop(&self) {
        lock(&self.latest).is_stopping = true;
    }
}
