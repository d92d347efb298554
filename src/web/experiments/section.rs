//! An experiment's result so far, with its progress, or the way to ask for it.

use std::sync::Arc;

use askama::Template;

use super::plot::Plot;
use super::question::Question;
use crate::experiment::statistics::Clarity;
use crate::experiment::{Design, End, Report, Status, Trial, wait};
use crate::ruleset::Ruleset;
use crate::web::{Site, address};

#[derive(Template)]
#[template(path = "experiments/section.html")]
pub struct Section {
    /// Of the sharpest answer there is.
    address: String,
    report: Option<Arc<Report>>,
    /// While the games go on.
    progress: Option<Status>,
    warning: Option<String>,
    /// One stage was asked for.
    is_held: bool,
}

impl askama::filters::HtmlSafe for Section {}

impl Section {
    /// Starts nothing: only a visitor who asks sets the games going.
    pub fn of(site: &Site, ruleset: &Ruleset) -> Self {
        let design = Design::default();
        let status = site.experiments.peek(ruleset, &design);
        Self {
            address: design.address(ruleset),
            report: status.as_ref().and_then(|own| own.reports.last().cloned()),
            progress: status.filter(|status| status.end.is_none()),
            warning: None,
            is_held: false,
        }
    }

    pub(super) fn answering(question: &Question, status: Status) -> Self {
        let is_cut_short = question.stage.is_none() && status.end == Some(End::OutOfTime);
        let cut_short = is_cut_short.then(|| {
            "The server's time for these games ran out. The command “ludarium experiment” plays them all.".to_owned()
        });
        Self {
            address: question.design.address(&question.ruleset),
            report: question.report(&status).cloned(),
            warning: (question.fault(&status).map(|fault| fault.to_string())).or(cut_short),
            is_held: question.stage.is_some(),
            progress: (!question.is_answered(&status)).then_some(status),
        }
    }

    /// The address of just these figures, or of a file or a citation of them.
    fn held(report: &Report, prefix: &str, suffix: &str) -> String {
        let address = report.address.as_deref().unwrap_or_default();
        format!(
            "{prefix}{}",
            address.replacen('?', &format!("{suffix}?"), 1)
        )
    }

    /// The same revision as was tried, whichever is current by then.
    fn play(report: &Report, trial: &Trial) -> String {
        let mut query = form_urlencoded::Serializer::new(String::new());
        let label = &trial.label;
        let id = label.against.as_ref().unwrap_or(&report.ruleset);
        let revision = label.against_revision.as_ref();
        query.append_pair("revision", revision.unwrap_or(&report.ruleset_revision));
        query.append_pair("reading", &trial.label.reading);
        if let Some((rule, value)) = trial.label.rule.as_ref().zip(trial.label.value.as_ref()) {
            query.append_pair("set", &format!("{rule}={value}"));
        }
        format!("{}?{}", address::play(id), query.finish())
    }

    /// Those that are shown at once, or the rest. Of many, only the clear differences are.
    fn trials(report: &Report, shown: bool) -> Vec<&Trial> {
        let is_shown =
            |trial: &Trial| report.trials.len() <= 4 || trial.judgement == Some(Clarity::Clear);
        let trials = report.trials.iter().skip(1);
        trials.filter(|trial| is_shown(trial) == shown).collect()
    }

    fn left(status: &Status) -> String {
        status.left.map_or_else(String::new, |left| {
            format!("All the games should be over in {}.", wait(left))
        })
    }
}
