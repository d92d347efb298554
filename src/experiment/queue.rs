//! A server's experiments. They take turns on one core, so that they never starve pages, and a new
//! question never waits behind a long one. Their results are remembered.

use std::ops::ControlFlow;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::{Design, Experiment, Report};
use crate::ruleset::Ruleset;

const MOST_UNFINISHED: usize = 12;
const MOST_REMEMBERED: usize = 64;
const TURN: Duration = Duration::from_millis(50);
/// Of its own playing.
const TIME_LIMIT: Duration = Duration::from_secs(30 * 60);
/// One that nobody has asked about for this long goes last, and gives up its place when the queue is full.
const FORSAKEN: Duration = Duration::from_secs(60);

#[derive(Clone, Default)]
pub struct Queue(Arc<Shared>);

#[derive(Default)]
struct Shared {
    jobs: Mutex<Jobs>,
    turn_passed: Condvar,
}

#[derive(Default)]
struct Jobs {
    all: Vec<Job>,
    started: u64,
    /// The number of the one whose turn it is.
    playing: Option<u64>,
}

struct Job {
    number: u64,
    ruleset: Arc<Ruleset>,
    design: Design,
    asked: Instant,
    status: Status,
}

#[derive(Clone, Default)]
pub struct Status {
    /// One for each stage that it has reached.
    pub reports: Vec<Arc<Report>>,
    pub end: Option<End>,
    pub spent: Duration,
    /// A guess at the share of its work that is done.
    pub done: f64,
    /// A guess at the time until its last stage, with the turns of the others.
    pub left: Option<Duration>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum End {
    Whole,
    OutOfTime,
    Failed(String),
}

impl Queue {
    /// Starts nothing.
    pub fn peek(&self, ruleset: &Ruleset, design: &Design) -> Option<Status> {
        let jobs = self.jobs();
        Some(jobs.status(jobs.find(ruleset, design)?))
    }

    /// Starts the experiment unless it is known already. With too many under way, says how soon one may end.
    pub fn ask(&self, ruleset: &Arc<Ruleset>, design: &Design) -> Result<Status, Duration> {
        let mut jobs = self.jobs();
        if let Some(at) = jobs.find(ruleset, design) {
            jobs.all[at].asked = Instant::now();
            return Ok(jobs.status(at));
        }
        jobs.make_room()?;
        self.0.turn_passed.notify_all();
        jobs.started += 1;
        let number = jobs.started;
        jobs.playing.get_or_insert(number);
        jobs.all.push(Job {
            number,
            ruleset: Arc::clone(ruleset),
            design: design.clone(),
            asked: Instant::now(),
            status: Status::default(),
        });
        let seat = Seat {
            queue: self.clone(),
            number,
            since: None.into(),
        };
        let (ruleset, design) = (Arc::clone(ruleset), design.clone());
        drop(jobs);
        // A pool of one thread keeps the games off the other cores. Whatever fails, the seat ends the job.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1);
        if let Ok(pool) = pool.panic_handler(drop).build() {
            pool.spawn(move || seat.play(&ruleset, &design));
        }
        Ok(Status::default())
    }

    fn jobs(&self) -> MutexGuard<'_, Jobs> {
        self.0.jobs.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Jobs {
    /// By the ruleset's text, since its revision stays when words in it are suppressed.
    fn find(&self, ruleset: &Ruleset, design: &Design) -> Option<usize> {
        (self.all.iter())
            .position(|job| job.design == *design && job.ruleset.text() == ruleset.text())
    }

    fn numbered(&mut self, number: u64) -> Option<&mut Status> {
        let job = self.all.iter_mut().find(|job| job.number == number)?;
        Some(&mut job.status)
    }

    fn unfinished(&self) -> impl Iterator<Item = &Job> {
        self.all.iter().filter(|job| job.status.end.is_none())
    }

    /// The turn goes to the one that has had the least time.
    fn pass_turn(&mut self) {
        let next = (self.unfinished()).min_by_key(|job| (job.is_forsaken(), job.status.spent));
        self.playing = next.map(|job| job.number);
    }

    fn status(&self, at: usize) -> Status {
        let job = &self.all[at];
        Status {
            left: self.left(job),
            ..job.status.clone()
        }
    }

    /// Before one ends, each of the others has played as long as it has, or has ended too.
    fn left(&self, job: &Job) -> Option<Duration> {
        let whole = job.length()?;
        let rivals = (self.unfinished()).filter(|own| !own.is_forsaken() || job.is_forsaken());
        let share = |own: &Job| {
            let until = own.length().unwrap_or(whole).min(whole);
            until.saturating_sub(own.status.spent)
        };
        Some(rivals.map(share).sum())
    }

    fn make_room(&mut self) -> Result<(), Duration> {
        let is_full = self.unfinished().count() >= MOST_UNFINISHED;
        if !is_full && self.all.len() < MOST_REMEMBERED {
            return Ok(());
        }
        let may_go = |job: &&Job| match job.status.end {
            None => is_full && job.is_forsaken(),
            Some(_) => !is_full,
        };
        let Some(oldest) = self.all.iter().filter(may_go).min_by_key(|job| job.asked) else {
            let soonest = self.unfinished().filter_map(|job| self.left(job)).min();
            return Err(soonest.unwrap_or(FORSAKEN));
        };
        let number = oldest.number;
        self.all.retain(|job| job.number != number);
        Ok(())
    }
}

impl Job {
    fn is_forsaken(&self) -> bool {
        self.asked.elapsed() > FORSAKEN
    }

    /// A guess at how long it plays in all.
    fn length(&self) -> Option<Duration> {
        let Status { spent, done, .. } = self.status;
        let seconds = (spent.as_secs_f64() / done).min(TIME_LIMIT.as_secs_f64());
        (done > 0.0).then(|| Duration::from_secs_f64(seconds))
    }
}

/// A job's hold on the queue, from its own thread.
struct Seat {
    queue: Queue,
    number: u64,
    /// When its present turn began.
    since: Mutex<Option<Instant>>,
}

impl Seat {
    fn play(self, ruleset: &Ruleset, design: &Design) {
        if self.pace(0.0).is_break() {
            return;
        }
        let mut experiment = match Experiment::new(ruleset, design) {
            Ok(experiment) => experiment,
            Err(error) => return self.change(|status| status.end = Some(End::Failed(error))),
        };
        while let Some(report) = experiment.advance(&|done| self.pace(done)) {
            self.change(|status| {
                status.end = report.is_last().then_some(End::Whole);
                status.reports.push(Arc::new(report));
            });
        }
    }

    fn change(&self, change: impl FnOnce(&mut Status)) {
        self.queue.jobs().numbered(self.number).map(change);
    }

    /// Once its turn is up, waits for the next. Breaks if the job has lost its place, or is out of time.
    fn pace(&self, done: f64) -> ControlFlow<()> {
        let mut since = self.since.lock().unwrap_or_else(PoisonError::into_inner);
        let had = since.map(|since| since.elapsed());
        if had.is_some_and(|had| had < TURN) {
            return ControlFlow::Continue(());
        }
        let mut jobs = self.queue.jobs();
        let Some(status) = jobs.numbered(self.number) else {
            return ControlFlow::Break(());
        };
        if let Some(had) = had {
            (status.spent, status.done) = (status.spent + had, done);
            if status.spent > TIME_LIMIT {
                status.end = Some(End::OutOfTime);
                return ControlFlow::Break(());
            }
            jobs.pass_turn();
            self.queue.0.turn_passed.notify_all();
        }
        let waits = |jobs: &mut Jobs| {
            jobs.playing != Some(self.number) && jobs.numbered(self.number).is_some()
        };
        let woken = self.queue.0.turn_passed.wait_while(jobs, waits);
        let mut jobs = woken.unwrap_or_else(PoisonError::into_inner);
        *since = Some(Instant::now());
        match jobs.numbered(self.number) {
            Some(_) => ControlFlow::Continue(()),
            None => ControlFlow::Break(()),
        }
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        let mut jobs = self.queue.jobs();
        if let Some(status) = jobs.numbered(self.number) {
            let failure = || End::Failed("The games could not be played.".to_owned());
            status.end.get_or_insert_with(failure);
        }
        if jobs.playing == Some(self.number) {
            jobs.pass_turn();
            self.queue.0.turn_passed.notify_all();
        }
    }
}
