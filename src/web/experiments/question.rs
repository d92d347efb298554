//! What an experiment's address asks for, and the wait for its answer.

use std::sync::Arc;
use std::time::{Duration, Instant};

use actix_web::HttpRequest;
use actix_web::http::StatusCode;

use crate::experiment::{Design, End, Report, Rival, Status, wait};
use crate::ruleset::Ruleset;
use crate::web::play::find_ruleset;
use crate::web::{Failure, Site, address, parameters};

/// How long a request for data waits for its result before it is told to come back.
const PATIENCE: Duration = Duration::from_secs(55);

pub struct Question {
    pub ruleset: Arc<Ruleset>,
    pub design: Design,
    /// The last that is reached, if none is given.
    pub stage: Option<usize>,
    /// Of the figures that were cited.
    check: Option<String>,
}

impl Question {
    pub fn read(site: &Site, name: &str, request: &HttpRequest) -> Result<Self, Failure> {
        let [revision, reading, check] =
            ["revision", "reading", "check"].map(|name| address::parameter(request, name));
        let [against, against_revision] =
            ["against", "against_revision"].map(|name| address::parameter(request, name));
        let stage = address::ordinal(request, "stage")?.map(|stage| stage as usize);
        let rules = form_urlencoded::parse(parameters::reading(request, &["rule"]).as_bytes())
            .filter(|(name, rule)| name == "rule" && !rule.trim().is_empty())
            .map(|(_, rule)| rule.trim().to_owned())
            .collect();
        parameters::refuse_unread(request)?;

        let ruleset = find_ruleset(&site.archive, name, revision.as_deref())?;
        let refused = |message: String| {
            let all = Design::default().address(&ruleset);
            Failure::bad_request(message).onward("Try every rule in doubt", all)
        };
        let variant = (ruleset.variant::<&str>(reading.as_deref(), &[]))
            .map_err(|error| refused(format!("That cannot be played: {error}")))?;
        let rival = against.map(|id| find_ruleset(&site.archive, &id, against_revision.as_deref()));
        let design = Design {
            against: rival.transpose()?.map(Rival),
            reading: variant.reading,
            rules,
            ..Design::default()
        };
        design.check(&ruleset).map_err(refused)?;
        if let Some(stage) = stage {
            design.check_stage(stage).map_err(refused)?;
        }
        Ok(Self {
            ruleset,
            design,
            stage,
            check,
        })
    }

    /// The report to show: that of the stage asked for, or else the sharpest so far.
    pub fn report<'a>(&self, status: &'a Status) -> Option<&'a Arc<Report>> {
        match self.stage {
            Some(stage) => status.reports.get(stage - 1),
            None => status.reports.last(),
        }
    }

    /// Whether asking again would give nothing new.
    pub fn is_answered(&self, status: &Status) -> bool {
        status.end.is_some() || (self.stage.is_some() && self.report(status).is_some())
    }

    /// Why an answered question has not got the figures that it asks for.
    pub fn fault(&self, status: &Status) -> Option<Failure> {
        let unplayed = |message: &str| Failure::new(StatusCode::UNPROCESSABLE_ENTITY, message);
        match (self.report(status), &status.end, &self.check) {
            _ if !self.is_answered(status) => None,
            (_, Some(End::Failed(message)), _) => Some(unplayed(message)),
            (None, ..) => Some(unplayed(
                "These games take longer than the server allows. The command “ludarium experiment” has no such limit.",
            )),
            (Some(report), _, Some(check)) if *check != report.check => Some(Failure::new(
                StatusCode::CONFLICT,
                format!(
                    "These are not the figures that were cited: their check is {}, and the address has {check}. \
                     Either the address was miscopied, or it comes from a version of Ludarium that plays otherwise than this one, {}.",
                    report.check, report.program_version
                ),
            )),
            _ => None,
        }
    }

    /// Starts the games if need be, and waits until their status is good enough or patience is spent.
    pub async fn status(
        &self,
        site: &Site,
        patience: Duration,
        is_enough: &dyn Fn(&Status) -> bool,
    ) -> Result<Status, Failure> {
        let asked = Instant::now();
        loop {
            let status = (site.experiments.ask(&self.ruleset, &self.design)).map_err(|left| {
                let wait = wait(left);
                unavailable(format!(
                    "The computer has as many experiments under way as it can take. One should end in {wait}."
                ))
            })?;
            if self.is_answered(&status) || is_enough(&status) || asked.elapsed() > patience {
                return Ok(status);
            }
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    }

    /// For files and citations, which must not change.
    pub async fn answer(&self, site: &Site) -> Result<Arc<Report>, Failure> {
        let status = self.status(site, PATIENCE, &|_| false).await?;
        match (self.fault(&status), self.report(&status)) {
            (Some(fault), _) => Err(fault),
            (None, Some(report)) if self.is_answered(&status) => Ok(Arc::clone(report)),
            _ => {
                let left = status.left.map_or("a while".to_owned(), wait);
                let message = format!(
                    "The games are still being played, and will all be over in {left}. Ask again then, or for an earlier stage."
                );
                let page = self.design.address(&self.ruleset);
                Err(unavailable(message).onward("See the answer so far", page))
            }
        }
    }
}

fn unavailable(message: String) -> Failure {
    Failure::new(StatusCode::SERVICE_UNAVAILABLE, message)
}
