//! The list of what can be played.

use std::sync::Arc;

use actix_web::HttpRequest;
use actix_web::web::Data;
use askama::Template;
use itertools::Itertools;
use serde::Serialize;
use utoipa::ToSchema;

use crate::archive::{self, Archive};
use crate::game::{FAMILIES, Family};
use crate::play::diagram::Diagram;
use crate::record::{Record, Source};
use crate::rule::capitalised;
use crate::ruleset::{Ruleset, Variant, Verdict};
use crate::text::fold;
use crate::web::reconstructions::Summary;
use crate::web::{Failure, Frame, Reply, Site, address, json};

#[derive(Serialize, ToSchema)]
pub struct PlayableRuleset {
    id: String,
    revision: String,
    game: String,
    family: String,
    evidence: Option<String>,
    /// Null for any other ruleset.
    reconstruction: Option<Summary>,
    /// On how many rules description and quotation disagree.
    differing_rules: usize,
    /// How many rules of the texts the engine cannot play.
    unplayed_rules: usize,
}

#[derive(Template)]
#[template(path = "play/index.html")]
struct Page {
    frame: Frame,
    /// What was searched for.
    words: Option<String>,
    /// One for each family, and one without for the reconstructions.
    shelves: Vec<(Option<&'static Family>, Vec<Card>)>,
}

struct Card {
    ruleset: PlayableRuleset,
    diagram: Option<Diagram>,
    /// Its record's place and source.
    origin: Vec<String>,
    /// A rule in which it differs from others of the same name.
    distinction: Option<String>,
}

impl PlayableRuleset {
    fn of(archive: &Archive, ruleset: &Ruleset) -> Result<PlayableRuleset, Failure> {
        Ok(PlayableRuleset {
            reconstruction: Summary::of(ruleset, &archive.trace(ruleset)?),
            id: ruleset.id().to_owned(),
            revision: ruleset.revision().to_owned(),
            game: ruleset.game_name().to_owned(),
            family: ruleset.family_name().to_owned(),
            evidence: ruleset.evidence().map(str::to_owned),
            differing_rules: ruleset
                .entries()
                .iter()
                .filter(|entry| entry.verdict() == Verdict::Differs)
                .count(),
            unplayed_rules: ruleset
                .entries()
                .iter()
                .filter(|entry| entry.rule.is_none())
                .count(),
        })
    }
}

pub async fn page(site: Data<Site>, frame: Frame, request: HttpRequest) -> Reply {
    let archive = site.archive.clone();
    if address::suffix(request.path()).is_some() {
        let list = move || -> Result<Vec<_>, Failure> {
            let rulesets = archive.playable_rulesets()?;
            (rulesets
                .iter()
                .map(|own| PlayableRuleset::of(&archive, own)))
            .collect()
        };
        return json(&site.readers.run(list).await?);
    }
    let words = address::parameter(&request, "q");
    let render = move || {
        let (reconstructions, rulesets): (Vec<_>, Vec<_>) = (archive.playable_rulesets()?)
            .into_iter()
            .partition(|own| own.is_reconstruction());
        let families = FAMILIES.iter().copied().map(Some).chain([None]);
        let mut shelves: Vec<_> = families.map(|family| (family, Vec::new())).collect();
        for (family, cards) in &mut shelves {
            let shelved = match family {
                Some(family) => (rulesets.iter())
                    .filter(|own| own.family_name() == family.name)
                    .collect_vec(),
                None => reconstructions.iter().collect(),
            };
            for ruleset in shelved {
                let record = record(&archive, ruleset)?;
                if words
                    .as_ref()
                    .is_none_or(|words| is_found(words, ruleset, record.as_ref()))
                {
                    cards.push(Card {
                        ruleset: PlayableRuleset::of(&archive, ruleset)?,
                        diagram: (!frame.is_lean)
                            .then(|| Diagram::thumbnail(ruleset))
                            .flatten(),
                        origin: record.as_ref().map(origin).unwrap_or_default(),
                        distinction: distinction(ruleset, &rulesets),
                    });
                }
            }
        }
        shelves.retain(|(_, cards)| !cards.is_empty());
        Ok(Page {
            frame,
            words,
            shelves,
        }
        .render()?)
    };
    site.readers.page(render).await
}

fn record(archive: &Archive, ruleset: &Ruleset) -> Result<Option<Record>, Failure> {
    match ruleset.evidence().map(|id| archive.record(id)).transpose() {
        Err(archive::Error::NotFound(_) | archive::Error::Gone { .. }) => Ok(None),
        found => Ok(found?.map(|revision| revision.record)),
    }
}

fn origin(record: &Record) -> Vec<String> {
    let source = record.sources.first().map(Source::short);
    record
        .regions
        .first()
        .cloned()
        .into_iter()
        .chain(source)
        .collect()
}

/// Whether each word is part of a name, a place or a source of the game.
fn is_found(words: &str, ruleset: &Ruleset, record: Option<&Record>) -> bool {
    let mut known = format!(
        "{} {} {} {} {}",
        ruleset.game_name(),
        ruleset.title().unwrap_or_default(),
        ruleset.author().unwrap_or_default(),
        ruleset.id(),
        ruleset.family_name()
    );
    if let Some(record) = record {
        let names = record.game_aliases.iter().chain(&record.regions).join(" ");
        known = format!("{known} {names} {}", origin(record).join(" "));
    }
    let known = fold::key(&known);
    words
        .split_whitespace()
        .all(|word| known.contains(&fold::key(word)))
}

/// The shortest of its rules that no namesake has.
fn distinction(ruleset: &Ruleset, all: &[Arc<Ruleset>]) -> Option<String> {
    let is_namesake = |other: &&Arc<Ruleset>| {
        other.game_name() == ruleset.game_name() && other.id() != ruleset.id()
    };
    let namesakes = all.iter().filter(is_namesake).collect_vec();
    namesakes.first()?;
    let says = |ruleset: &Ruleset, name: &str| {
        let entry = ruleset.entry(name)?;
        let ruling = entry
            .ruling(&Variant::default())
            .filter(|_| entry.described.is_some())?;
        Some(ruleset.says(name, &ruling.value))
    };
    let own = ruleset.entries().iter().filter_map(|entry| {
        let own = says(ruleset, &entry.name)?;
        let theirs = namesakes
            .iter()
            .map(|other| says(other, &entry.name))
            .collect_vec();
        let is_shared = theirs.iter().flatten().contains(&own);
        (!is_shared).then(|| (theirs.contains(&None), own))
    });
    own.min_by_key(|(is_unopposed, says)| (*is_unopposed, says.len()))
        .map(|(_, says)| says)
}

impl Page {
    fn title(family: &Family) -> String {
        format!("{} games", capitalised(family.name))
    }

    /// The rest of a family's summary is for the authors of rulesets.
    fn summary(family: &Family) -> &'static str {
        family
            .summary
            .split_inclusive(". ")
            .next()
            .unwrap_or_default()
    }
}
