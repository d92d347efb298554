//! Runs experiments one at a time on one thread, so that they never starve pages, and remembers their results.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, mpsc};
use std::time::{Duration, Instant};

use crate::experiment::{self, Design, Report};
use crate::ruleset::Ruleset;
use crate::web::Failure;

const MOST_UNFINISHED: usize = 3;
const MOST_REMEMBERED: usize = 128;
/// The longest bundled games need some ten minutes.
const TIME_LIMIT: Duration = Duration::from_secs(15 * 60);

#[derive(Clone)]
pub enum Stage {
    Waiting,
    /// In percent.
    Running(usize),
    Done(Arc<Report>),
    Failed(String),
}

/// The server runs only the default design, so a ruleset's text is all that tells results apart.
/// Its revision would not do: that stays when words in it are suppressed.
#[derive(Default)]
pub struct ExperimentQueue {
    jobs: Mutex<VecDeque<Arc<Job>>>,
    queue: OnceLock<mpsc::Sender<Arc<Job>>>,
}

struct Job {
    ruleset: Arc<Ruleset>,
    percent: AtomicUsize,
    end: OnceLock<Stage>,
}

impl ExperimentQueue {
    pub fn stage(&self, ruleset: &Ruleset) -> Option<Stage> {
        find(&self.jobs(), ruleset)
    }

    /// Starts the experiment unless it is known already. Fails with 503 when too many are waiting.
    pub fn request(&self, ruleset: &Arc<Ruleset>) -> Result<Stage, Failure> {
        let mut jobs = self.jobs();
        if let Some(stage) = find(&jobs, ruleset) {
            return Ok(stage);
        }
        if jobs.iter().filter(|job| job.end.get().is_none()).count() >= MOST_UNFINISHED {
            return Err(Failure::busy());
        }
        let job = Arc::new(Job {
            ruleset: Arc::clone(ruleset),
            percent: AtomicUsize::new(0),
            end: OnceLock::new(),
        });
        self.queue
            .get_or_init(start_worker)
            .send(Arc::clone(&job))
            .map_err(Failure::internal)?;
        jobs.truncate(MOST_REMEMBERED - 1);
        jobs.push_front(job);
        Ok(Stage::Waiting)
    }

    fn jobs(&self) -> MutexGuard<'_, VecDeque<Arc<Job>>> {
        self.jobs.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn find(jobs: &VecDeque<Arc<Job>>, ruleset: &Ruleset) -> Option<Stage> {
    let job = jobs
        .iter()
        .find(|job| job.ruleset.text() == ruleset.text())?;
    Some(
        job.end
            .get()
            .cloned()
            .unwrap_or_else(|| match job.percent.load(Ordering::Relaxed) {
                0 => Stage::Waiting,
                percent => Stage::Running(percent),
            }),
    )
}

fn start_worker() -> mpsc::Sender<Arc<Job>> {
    let (sender, queue) = mpsc::channel::<Arc<Job>>();
    std::thread::spawn(move || {
        // A pool of just this thread keeps the games off the other cores.
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(1)
            .use_current_thread()
            .build();
        for job in queue {
            job.end.get_or_init(|| match &pool {
                Ok(pool) => pool.install(|| job.run()),
                Err(error) => Stage::Failed(error.to_string()),
            });
        }
    });
    sender
}

impl Job {
    fn run(&self) -> Stage {
        let started = Instant::now();
        let progress = |percent: usize| {
            self.percent.store(percent.max(1), Ordering::Relaxed);
            if started.elapsed() > TIME_LIMIT {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        match experiment::run(&self.ruleset, &Design::default(), &progress) {
            Ok(Some(report)) => Stage::Done(Arc::new(report)),
            Ok(None) => Stage::Failed(format!(
                "These games take longer than the {} minutes that the server allows. \
                 The command “ludarium experiment {}” has no such limit.",
                TIME_LIMIT.as_secs() / 60,
                self.ruleset.id()
            )),
            Err(error) => Stage::Failed(error),
        }
    }
}
