//! Slow work, kept off the threads that answer requests and bounded in number.

use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

use actix_web::HttpResponse;
use actix_web::http::header::ContentType;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::{Failure, Reply};
use crate::archive::Interest;

const LONGEST_WAIT: Duration = Duration::from_secs(10);

/// A job's searches stop when its client leaves. Other work cannot be cancelled, and must keep its own deadline.
#[derive(Clone)]
pub struct Workers {
    running: Arc<Semaphore>,
    waiting: Arc<Semaphore>,
    places: usize,
}

impl Workers {
    pub fn new(running: usize, waiting: usize) -> Self {
        Self {
            running: Arc::new(Semaphore::new(running)),
            waiting: Arc::new(Semaphore::new(waiting)),
            places: waiting,
        }
    }

    /// Whether someone is waiting for a turn.
    pub fn are_wanted(&self) -> bool {
        self.running.available_permits() == 0 && self.waiting.available_permits() < self.places
    }

    /// Waits for a turn, or fails with 503 when too many are waiting already.
    pub async fn turn(&self) -> Result<OwnedSemaphorePermit, Failure> {
        let _place = self.waiting.try_acquire().map_err(|_| Failure::busy())?;
        let turn =
            tokio::time::timeout(LONGEST_WAIT, Arc::clone(&self.running).acquire_owned()).await;
        turn.ok().and_then(Result::ok).ok_or_else(Failure::busy)
    }

    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        let turn = self.turn().await?;
        // The job holds the turn, since it may go on even if its client leaves.
        let job = move || {
            let _turn = turn;
            job()
        };
        let interest = Interest::default();
        off_thread(interest.in_job(job)).await?
    }

    /// Runs a job that renders a page.
    pub async fn page(
        &self,
        render: impl FnOnce() -> Result<String, Failure> + Send + 'static,
    ) -> Reply {
        Ok(HttpResponse::Ok()
            .content_type(ContentType::html())
            .body(self.run(render).await?))
    }
}

/// Runs a job where it may block. It is boxed, so that tokio's tasks are compiled once and not for each job.
pub async fn off_thread<T: Send + 'static>(
    job: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Failure> {
    let job: Box<dyn FnOnce() -> Box<dyn Any + Send> + Send> = Box::new(|| Box::new(job()));
    let done = (actix_web::web::block(job).await).map_err(Failure::internal)?;
    Ok(*done.downcast().expect("a job gives its own type"))
}
