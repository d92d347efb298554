//! Sends records to a model one by one, and stores each answer as soon as it has come.

use std::time::{Duration, Instant};

use super::progress::{LabelProgress, Unread};
use crate::archive::{Archive, Error, Result, Signature};
use crate::chat::{Client, Fault};
use crate::compare::Labelling;
use crate::compare::labels::Question;
use crate::store::comparisons::labels::{self, Row};
use crate::text::anchor::alike;

/// So many records in a row that the server fails in the same words show that the fault is its own.
const SAME_FAILURES: usize = 3;

pub struct LabelRun {
    pub client: Client,
    pub ids: Vec<String>,
    /// Whether to send what this model has read before, too.
    pub again: bool,
    pub signature: Signature,
}

/// Is told of each step, and says whether to go on.
type Watcher<'a> = &'a mut dyn FnMut(&LabelProgress) -> bool;

struct Running<'a> {
    archive: &'a Archive,
    run: LabelRun,
    progress: LabelProgress,
    watcher: Watcher<'a>,
    /// The server's latest failure, and how many records in a row have had it.
    streak: (String, usize),
}

impl LabelRun {
    pub fn start(&self) -> LabelProgress {
        LabelProgress {
            model: self.client.model.clone(),
            total: self.ids.len(),
            ..LabelProgress::default()
        }
    }

    pub fn run(mut self, archive: &Archive, watcher: Watcher) -> LabelProgress {
        let (progress, ids) = (self.start(), std::mem::take(&mut self.ids));
        let mut running = Running {
            archive,
            run: self,
            progress,
            watcher,
            streak: Default::default(),
        };
        for id in ids {
            if let Err(error) = running.record(&id) {
                running.progress.stopped = Some(error.to_string());
                break;
            }
        }
        running.progress
    }
}

/// The row of the record's present revision and what to ask of it, if it may be sent.
fn present(archive: &Archive, id: &str) -> Result<Option<(i32, Question)>> {
    match archive.legible_record(id) {
        Ok(revision) => Ok(Question::of(&revision.record).map(|own| (revision.id, own))),
        Err(Error::Gone { .. } | Error::Withheld(_) | Error::NotFound(_)) => Ok(None),
        Err(error) => Err(error),
    }
}

fn go_on(watcher: Watcher, progress: &LabelProgress) -> Result<()> {
    let stopped = || Error::Invalid("It was stopped.".to_owned());
    watcher(progress).then_some(()).ok_or_else(stopped)
}

impl Running<'_> {
    /// An error ends the whole run.
    fn record(&mut self, id: &str) -> Result<()> {
        go_on(self.watcher, &self.progress)?;
        let Some((row, question)) = present(self.archive, id)? else {
            self.progress.without_texts += 1;
            return Ok(());
        };
        let known = self.archive.read(|db| super::legible(db, id, i32::MAX))?;
        let mut own = known
            .iter()
            .filter(|(own, _)| own.model == self.run.client.model);
        let now = &question.texts;
        if !self.run.again
            && own.any(|(_, then)| {
                alike(&then.rules, &now.rules) && alike(&then.content, &now.content)
            })
        {
            self.progress.read_before += 1;
            return Ok(());
        }
        // Nothing is sent, or paid for, whose answer could not be kept.
        self.archive.write(|_| Ok(()))?;
        match self.labelling(id, row, &question)? {
            Ok(labelling) => self.store(id, row, &labelling)?,
            Err(why) => self.progress.failed.push(Unread {
                id: id.to_owned(),
                why,
            }),
        }
        if self.streak.1 >= SAME_FAILURES {
            return Err(Error::Invalid(format!(
                "{SAME_FAILURES} records in a row failed in the same way."
            )));
        }
        Ok(())
    }

    /// The labels, or why there are none. A model is told once what is wrong with its answer.
    fn labelling(
        &mut self,
        id: &str,
        row: i32,
        question: &Question,
    ) -> Result<Result<Labelling, String>> {
        let data = match question.data() {
            Ok(data) => data,
            Err(why) => return Ok(Err(why)),
        };
        let (mut instructions, mut refusal) = (Question::INSTRUCTIONS.to_owned(), String::new());
        for _ in 0..2 {
            let answer = match self.ask(
                id,
                row,
                &[("system", &instructions), ("user", &data)],
                question,
            )? {
                Ok(answer) => answer,
                Err(why) => return Ok(Err(why)),
            };
            match question.read(&answer, &|reason| self.run.client.censor(reason)) {
                Ok(labelling) => return Ok(Ok(labelling)),
                Err(fault) => refusal = fault,
            }
            instructions += &format!("\nYour last answer was refused. {refusal}");
        }
        Ok(Err(refusal))
    }

    fn ask(
        &mut self,
        id: &str,
        row: i32,
        messages: &[(&str, &str)],
        question: &Question,
    ) -> Result<Result<String, String>> {
        let Self {
            archive,
            run,
            progress,
            watcher,
            streak,
        } = self;
        let mut may_send = Ok(true);
        // A text may be suppressed while a server keeps us waiting.
        let mut pause = |wait| {
            may_send = wait_for(wait, progress, *watcher)
                .and_then(|()| Ok(present(archive, id)?.is_some_and(|(now, _)| now == row)));
            matches!(may_send, Ok(true))
        };
        let outcome = run.client.ask(messages, &question.schema(), &mut pause);
        let (last, times) = std::mem::take(streak);
        match outcome {
            Ok(answer) => Ok(Ok(answer)),
            Err(Fault::OfServer(why)) => Err(Error::Invalid(why)),
            Err(Fault::OfQuestion(why)) => {
                *streak = (why.clone(), if why == last { times + 1 } else { 1 });
                Ok(Err(why))
            }
            Err(Fault::Withdrawn) => {
                may_send.map(|_| Err("It changed while it was being read.".to_owned()))
            }
        }
    }

    fn store(&mut self, id: &str, revision_id: i32, labelling: &Labelling) -> Result<()> {
        let model = &self.run.client.model;
        let json = labelling.to_json().map_err(std::io::Error::other)?;
        self.archive.write(|db| {
            let summary = format!("Stored the labels of the model {model} on {id}");
            let row = Row {
                change_id: self.run.signature.sign(db, &summary)?.id,
                record: id.to_owned(),
                revision_id,
                model: model.clone(),
                labelling: Some(json),
            };
            Ok(labels::append(db, &row)?)
        })?;
        self.progress.read += 1;
        Ok(())
    }
}

fn wait_for(wait: Duration, progress: &mut LabelProgress, watcher: Watcher) -> Result<()> {
    let end = Instant::now() + wait;
    loop {
        let left = end.saturating_duration_since(Instant::now());
        progress.waiting = left.as_millis().div_ceil(1000) as u64;
        go_on(watcher, progress)?;
        if left.is_zero() {
            return Ok(());
        }
        std::thread::sleep(left.min(Duration::from_secs(1)));
    }
}
