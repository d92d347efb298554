//! The command `read`, and the choice of a language model, which `serve` shares.

use std::env;
use std::time::Duration;

use super::filters::{Filters, refuse_misspellings};
use super::{Context, Outcome, Progress, tell};
use crate::archive::Signature;
use crate::archive::catalogue::Query;
use crate::archive::importing::count;
use crate::archive::labels::LabelRun;
use crate::chat::{Client, KEY_VARIABLE};

const SECONDS: u64 = 600;

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Which language model")]
pub struct Model {
    /// The address of a server that speaks the OpenAI chat protocol. Its key, if it needs one, is taken from LUDARIUM_MODEL_KEY
    #[arg(
        long,
        env = "LUDARIUM_MODEL_URL",
        hide_env_values = true,
        value_name = "ADDRESS"
    )]
    model_url: Option<String>,
    /// The model's name on that server
    #[arg(long, env = "LUDARIUM_MODEL", value_name = "NAME")]
    model: Option<String>,
    /// How long to wait for each answer [default: 600]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u64).range(1..=86_400))]
    model_timeout: Option<u64>,
}

impl Model {
    /// `None` if no address is set.
    pub fn client(&self) -> Result<Option<Client>, String> {
        let Some(address) = self
            .model_url
            .as_deref()
            .filter(|own| !own.trim().is_empty())
        else {
            return Ok(None);
        };
        let key = env::var_os(KEY_VARIABLE).unwrap_or_default();
        let timeout = Duration::from_secs(self.model_timeout.unwrap_or(SECONDS));
        Client::new(address, self.name()?, &key.to_string_lossy(), timeout).map(Some)
    }

    fn name(&self) -> Result<&str, &str> {
        let name = self.model.as_deref().map(str::trim);
        name.filter(|own| !own.is_empty())
            .ok_or("Name the model, with --model or in LUDARIUM_MODEL.")
    }
}

#[derive(clap::Args)]
pub struct Read {
    /// The records to send
    #[arg(value_name = "ID")]
    records: Vec<String>,
    /// Every record, or every one that the filters below let through
    #[arg(long, conflicts_with = "records")]
    all: bool,
    /// Also send the records that this model has already read in their present texts
    #[arg(long)]
    again: bool,
    /// Send nothing, and take back this model's labels of these records
    #[arg(long, conflicts_with = "again")]
    retract: bool,
    /// Who has them read
    #[arg(long, value_name = "NAME")]
    by: Option<String>,
    #[command(flatten)]
    model: Model,
    #[command(flatten)]
    filters: Filters,
}

impl Read {
    pub fn run(self, context: &Context) -> Outcome {
        let mut query = self.filters.query()?;
        for id in &self.records {
            query.set("id", id)?;
        }
        let everything = Query {
            sort: query.sort,
            ..Query::default()
        };
        if query == everything && !self.all {
            return Err(
                "Say which records: give their ids, a filter such as --game, or --all.".into(),
            );
        }
        let (archive, signature) = (
            context.open()?,
            Signature::optional(self.by.as_deref(), None)?,
        );
        refuse_misspellings(&archive, &query)?;
        let matches = archive.select(&query)?;
        let ids: Vec<String> = matches.cards().map(|card| card.id.to_string()).collect();
        if self.retract {
            let records = archive.retract_labels(self.model.name()?, &ids, &signature)?;
            let words = format!("Retracted the labels of {}.", count(records, "record"));
            return context.answer(&serde_json::json!({"retracted": records}), words);
        }
        let client = self.model.client()?.ok_or(
            "Nothing was sent, since no server is set. Give its address with --model-url or in LUDARIUM_MODEL_URL.",
        )?;
        tell(format_args!(
            "Asking {} at {}.",
            client.model,
            client.server()
        ));
        let (bar, mut waiting) = (Progress::new("Reading records"), 0);
        let run = LabelRun {
            client,
            ids,
            again: self.again,
            signature,
        };
        let outcome = run.run(&archive, &mut |progress| {
            bar.set(progress.done(), progress.total);
            if progress.waiting > waiting {
                bar.tell(format_args!(
                    "The server is not ready. Asking again in {} s.",
                    progress.waiting
                ));
            }
            waiting = progress.waiting;
            true
        });
        drop(bar);
        for failure in &outcome.failed {
            tell(format_args!("{}: {}", failure.id, failure.why));
        }
        context.answer(&outcome, outcome.summary())?;
        let unread = (!outcome.failed.is_empty()).then(|| "Not every record was read.".to_owned());
        match outcome.stopped.or(unread) {
            Some(why) => Err(format!(
                "{why} What was read is kept, and the same command goes on with the rest."
            )
            .into()),
            None => Ok(()),
        }
    }
}
