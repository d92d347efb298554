//! A position where the values of one rule part ways, and how they do.

use std::time::{Duration, Instant};

use actix_web::HttpRequest;
use actix_web::web::Data;
use itertools::Itertools;

use super::request::{build, find_ruleset};
use super::rules_in_play::says;
use crate::game::Gesture;
use crate::play::address::Link;
use crate::play::diagram::Diagram;
use crate::play::{Legal, PlaySession, divergence, switches};
use crate::rule::Value;
use crate::ruleset::{Entry, Ruleset, Text};
use crate::web::address::{self, Named};
use crate::web::frame::see_other;
use crate::web::{Failure, Reply, Site, parameters};

const SEARCH_TIME: Duration = Duration::from_secs(4);
const MOVES_SHOWN: usize = 3;

pub async fn find(site: Data<Site>, named: Named, request: HttpRequest) -> Reply {
    let ruleset = find_ruleset(
        &site.archive,
        &named.name,
        address::parameter(&request, "revision").as_deref(),
    )?;
    let rule = request
        .match_info()
        .get("rule")
        .unwrap_or_default()
        .to_owned();
    let asked = Link::read(parameters::replay(&request), &ruleset).map_err(Failure::bad_request)?;
    let search = move || {
        let rivals = rivals(&ruleset, &asked, &rule)?.1;
        let games: Vec<_> = rivals
            .iter()
            .map(|(_, link)| build(&ruleset, link))
            .try_collect()?;
        let deadline = Instant::now() + SEARCH_TIME;
        let moves = games.split_first().and_then(|(first, others)| {
            others
                .iter()
                .find_map(|other| divergence(first, other, deadline))
        });
        let link = rivals[0].1.clone().seated(&games[0]);
        let link = link.with_moves(moves.unwrap_or_default());
        Ok(format!("{}&parting={rule}", link.href()))
    };
    Ok(see_other(&site.thinkers.run(search).await?))
}

/// A value of a rule, and the game that plays it.
type Rival = (Value, Link);

/// Something that a session may have to say, in a sentence.
type Fact<'a> = &'a dyn Fn(&PlaySession) -> Option<String>;

fn rivals<'a>(
    ruleset: &'a Ruleset,
    position: &Link,
    rule: &str,
) -> Result<(&'a Entry, Vec<Rival>), Failure> {
    let found = ruleset
        .entry(rule)
        .map(|entry| (entry, switches::rivals(ruleset, &position.variant, entry)))
        .filter(|(_, rivals)| rivals.len() > 1);
    let (entry, rivals) = found.ok_or_else(|| {
        Failure::not_found(format!(
            "This ruleset has no rule “{rule}” with two values that can be played."
        ))
        .onward("Play it", address::play(ruleset.id()))
    })?;
    Ok((
        entry,
        rivals
            .into_iter()
            .map(|(value, variant)| (value, position.cut(position.played().len()).under(variant)))
            .collect(),
    ))
}

pub struct Divergence {
    pub rule: String,
    pub title: String,
    pub branches: Vec<Branch>,
}

/// The same moves under one value of the rule.
pub struct Branch {
    pub says: String,
    /// The reading, where the value cannot be played without others of it.
    pub whole_reading: Option<String>,
    pub href: String,
    pub current: bool,
    /// What is true here and not under every value.
    pub differences: Vec<String>,
    pub diagram: Option<Diagram>,
}

impl Divergence {
    pub fn at(ruleset: &Ruleset, position: &Link, rule: &str) -> Result<Divergence, Failure> {
        let (entry, rivals) = rivals(ruleset, position, rule)?;
        let games: Vec<_> = rivals
            .iter()
            .map(|(_, link)| build(ruleset, link))
            .try_collect()?;
        let resume = |((_, link), game): (&(Value, Link), _)| {
            PlaySession::resume(ruleset, game, link.clone().seated(game))
        };
        let sessions: Vec<PlaySession> = rivals
            .iter()
            .zip(&games)
            .map(resume)
            .collect::<Result<_, _>>()
            .map_err(Failure::bad_request)?;
        let pictures = sessions
            .iter()
            .map(|session| (session.replay.board(), session.replay.scene()));
        let pictures_differ = !pictures
            .map(|(board, scene)| {
                (
                    board,
                    scene.stacks,
                    scene.marks,
                    scene.routes,
                    scene.trays,
                    scene.figures,
                )
            })
            .all_equal();
        let branch = |((value, _), session): (&(Value, Link), &PlaySession)| {
            let variant = &session.link.variant;
            Branch {
                says: says(ruleset, entry, Text::Description, value),
                whole_reading: (variant.reading != position.variant.reading)
                    .then(|| variant.reading.to_string()),
                href: format!("{}&parting={}", session.link.href(), entry.name),
                current: *variant == position.variant,
                differences: differences(session, &sessions),
                diagram: pictures_differ.then(|| {
                    Diagram::small(
                        ruleset.names(),
                        session.replay.board(),
                        &session.replay.scene(),
                        &format!("The position where: {}", ruleset.says(rule, value)),
                    )
                }),
            }
        };
        Ok(Divergence {
            rule: entry.name.clone(),
            title: entry.title.clone(),
            branches: rivals.iter().zip(&sessions).map(branch).collect(),
        })
    }

    pub fn is_found(&self) -> bool {
        self.branches
            .iter()
            .any(|branch| !branch.differences.is_empty() || branch.diagram.is_some())
    }
}

fn differences(own: &PlaySession, all: &[PlaySession]) -> Vec<String> {
    if let Some(refusal) = &own.refusal {
        return vec![refusal.text.clone()];
    }
    let last_move = |session: &PlaySession| {
        session
            .replay
            .steps()
            .last()
            .map(|step| step.action.account.text.clone())
    };
    let standing = |session: &PlaySession| {
        let remark = session
            .replay
            .remark()
            .map(|remark| format!(" {}", remark.text));
        Some(format!(
            "{}.{}",
            session.status(),
            remark.unwrap_or_default()
        ))
    };
    let facts: [Fact; 2] = [&last_move, &standing];
    let mut lines: Vec<String> = facts
        .iter()
        .filter(|fact| !all.iter().map(fact).all_equal())
        .filter_map(|fact| fact(own))
        .collect();
    let peers = all
        .iter()
        .filter(|other| other.replay.turn() == own.replay.turn())
        .map(|other| other.replay.legal())
        .collect_vec();
    let legal = own.replay.legal();
    let among = |action: &Legal, list: &[Legal]| {
        list.iter().any(|other| {
            (&other.notation, other.probability) == (&action.notation, action.probability)
        })
    };
    let allowed = legal
        .iter()
        .filter(|action| !peers.iter().all(|list| among(action, list)));
    lines.extend(
        allowed
            .take(MOVES_SHOWN)
            .map(|action| match action.probability {
                Some(probability) => format!(
                    "{:.1}% of throws: {}",
                    100.0 * probability,
                    action.account.text
                ),
                None if legal.len() == 1 => action.account.text.clone(),
                None => format!("Allowed: {}", action.account.text),
            }),
    );
    if let Some(side) = own.replay.mover() {
        let refused = peers.iter().flatten().filter(|action| {
            !matches!(action.gesture, Gesture::Button(_)) && !among(action, &legal)
        });
        let refused = refused
            .unique_by(|action| &action.notation)
            .take(MOVES_SHOWN);
        lines.extend(refused.map(|action| {
            format!(
                "Not allowed ({}): {}",
                action.notation,
                own.replay.refusal(&action.notation, side).text
            )
        }));
    }
    lines
}
