//! Slow work, kept off the threads that answer requests and bounded in number.

use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

use actix_web::HttpResponse;
use actix_web::http::header::ContentType;
use actix_web::web::block;
use futures_util::future::LocalBoxFuture;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::Failure;
use crate::archive::Interest;

const LONGEST_WAIT: Duration = Duration::from_secs(10);

/// A job to be awaited. Jobs and what they give are boxed, so that the waiting is compiled once and not for each.
pub type Work<'a, T> = LocalBoxFuture<'a, Result<T, Failure>>;
type Job = Box<dyn FnOnce() -> Result<Anything, Failure> + Send>;
type Anything = Box<dyn Any + Send>;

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

    pub fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T, Failure> + Send + 'static,
    ) -> Work<'_, T> {
        typed(self.in_turn(Box::new(|| Ok(Box::new(job()?)))))
    }

    /// Runs a job that renders a page.
    pub fn page(
        &self,
        render: impl FnOnce() -> Result<String, Failure> + Send + 'static,
    ) -> Work<'_, HttpResponse> {
        as_page(self.run(render))
    }

    fn in_turn(&self, job: Job) -> Work<'_, Anything> {
        Box::pin(async move {
            let turn = self.turn().await?;
            let interest = Interest::default();
            // The job holds the turn, since it may go on even if its client leaves.
            let job = interest.in_job(move || {
                let _turn = turn;
                job()
            });
            at_once(Box::new(job)).await
        })
    }
}

/// Runs a job where it may block, without waiting for a turn.
pub fn off_thread<T: Send + 'static>(job: impl FnOnce() -> T + Send + 'static) -> Work<'static, T> {
    typed(at_once(Box::new(|| Ok(Box::new(job())))))
}

fn at_once(job: Job) -> Work<'static, Anything> {
    Box::pin(async { block(job).await.map_err(Failure::internal)? })
}

fn typed<T: 'static>(work: Work<'_, Anything>) -> Work<'_, T> {
    Box::pin(async { Ok(*work.await?.downcast().expect("a job gives its own type")) })
}

fn as_page(work: Work<'_, String>) -> Work<'_, HttpResponse> {
    Box::pin(async {
        Ok(HttpResponse::Ok()
            .content_type(ContentType::html())
            .body(work.await?))
    })
}
