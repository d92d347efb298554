//! One page with every rule in force, where each comes from, and what is assumed.

use std::time::{Duration, Instant};

use actix_web::HttpRequest;
use actix_web::web::Data;
use askama::Template;
use itertools::Itertools;

use super::figure::Board;
use super::request::{dossier, with_session};
use super::rules_in_play::{RuleInPlay, defaults, rules_in_play};
use crate::archive::importing::count;
use crate::archive::{Dossier, Trace};
use crate::play::set_up::SetUp;
use crate::play::{PlaySession, switches};
use crate::rule::{Topic, capitalised};
use crate::ruleset::{Ruleset, heed_figure};
use crate::web::address::Named;
use crate::web::print::{Face, Figure, Page, Paragraph, Proof};
use crate::web::{Failure, Frame, Reply, Site, html};

/// 184 by 253 mm, which fits both A4 and Letter.
const WIDTH: f64 = 736.0;
const HEIGHT: f64 = 1012.0;
const TIME_FOR_TRIALS: Duration = Duration::from_secs(3);

/// What stands beside a rule, besides where it comes from.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Detail {
    Nothing,
    Reasons,
    Words,
}

/// Each with a size of type, from 9 points down to 6. The first that fits the page is taken.
const SETTINGS: [(Detail, f64); 9] = [
    (Detail::Words, 12.7),
    (Detail::Words, 11.5),
    (Detail::Words, 10.5),
    (Detail::Reasons, 12.0),
    (Detail::Reasons, 11.0),
    (Detail::Reasons, 10.0),
    (Detail::Nothing, 10.5),
    (Detail::Nothing, 9.5),
    (Detail::Nothing, 8.5),
];

pub async fn answer(site: Data<Site>, named: Named, frame: Frame, request: HttpRequest) -> Reply {
    let made = with_session(&site, &named, &request, move |archive, session| {
        let (ruleset, link) = (session.ruleset, &session.link);
        let game = super::build(ruleset, link)?;
        let start =
            PlaySession::resume(ruleset, &game, link.cut(0)).map_err(Failure::bad_request)?;
        let (dossier, trace) = (dossier(archive, ruleset)?, archive.trace(ruleset)?);
        let proof = Proof {
            figure: handout(&frame, &start, dossier.as_deref(), &trace)?,
            file: link.of_rules().replacen('?', "/handout.svg?", 1),
            back: ("Back to the game", link.href()),
        };
        Ok(Page { frame, proof })
    });
    let page = made.await?;
    match named.suffix {
        Some(_) => page.proof.figure.file(&format!("{}-handout", named.name)),
        None => html(&page),
    }
}

fn handout(
    frame: &Frame,
    start: &PlaySession,
    dossier: Option<&Dossier>,
    trace: &Trace,
) -> Result<Figure, Failure> {
    let (ruleset, link) = (start.ruleset, &start.link);
    let mut rules = rules_in_play(ruleset, &link.variant, dossier.and_then(Dossier::texts));
    rules.iter_mut().for_each(|rule| rule.trace(ruleset, trace));
    if dossier.is_some_and(|own| !own.figures.is_empty()) {
        let reasons = rules.iter_mut().filter_map(|own| own.why.as_mut());
        reasons.for_each(heed_figure);
    }
    let (played, assumed) = (
        rules.iter().filter(|own| own.value.is_some()).count(),
        rules.iter().filter(|own| own.is_assumed).count(),
    );
    let address = link.of_rules().replacen('?', "/handout?", 1);
    let title = match ruleset.is_reconstruction() {
        true => format!("A reconstruction of {}", ruleset.game_name()),
        false => format!("The rules of {}", ruleset.game_name()),
    };
    let mut head = Figure::new(frame, title.clone(), address.clone(), WIDTH);
    let about = format!(
        "{}. Of {}, {assumed} {} assumed.",
        capitalised(&link.rules_in_words(ruleset)),
        count(played, "rule"),
        if assumed == 1 { "is" } else { "are" }
    );
    let whose = [
        ruleset.title().map(str::to_owned),
        ruleset.author().map(|own| format!("By {own}")),
    ];
    let whose: String = whose.into_iter().flatten().map(|own| own + ". ").collect();
    head.caption = format!("{title}, from ruleset {}. {whose}{about}", ruleset.id());
    head.set(&[Paragraph::of(Face::Bold, title)], 1, 23.0);
    head.set(&[Paragraph::of(Face::Plain, whose + &about)], 1, 13.0);
    let mut foot = sources(ruleset, dossier);
    foot.extend(records_behind(&rules));
    foot.push(Paragraph::of(
        Face::Plain,
        format!(
            "{}, ruleset {}, revision {}. {} {}",
            frame.settings.title,
            ruleset.id(),
            ruleset.revision(),
            ruleset.labelled().unwrap_or_default(),
            frame.permanent(&address).unwrap_or_default()
        ),
    ));
    let (board, unnamed) = (Board::of(SetUp::of(start)), unnamed(start));
    let mut figure = head.clone();
    for (detail, size) in SETTINGS {
        let mut diagram = board.diagram();
        let (_, height) = diagram.fit(head.column_width(2), 27.0 * size);
        let mut body = vec![Paragraph {
            sign: diagram.render()?,
            least_height: height + size / 2.0,
            ..Paragraph::default()
        }];
        body.extend(board.sides());
        body.push(Paragraph::of(
            Face::Italic,
            format!("The start, drawn from these rules.{}", diagram.about_routes),
        ));
        body.extend(sections(start, &rules, detail));
        body.extend(unnamed.iter().cloned());
        figure = head.clone();
        figure.set(&body, 2, size);
        figure.set(&foot, 1, size.min(10.0));
        if figure.height <= HEIGHT {
            break;
        }
    }
    Ok(figure)
}

fn sections(start: &PlaySession, rules: &[RuleInPlay], detail: Detail) -> Vec<Paragraph> {
    let ruleset = start.ruleset;
    // Those that are not played come last.
    let place = |rule: &&RuleInPlay| {
        let topic = (ruleset.entry(&rule.name).map(|entry| entry.topic))
            .or_else(|| ruleset.rule(&rule.name).map(|own| own.topic));
        (rule.value.is_none(), topic.filter(|_| rule.value.is_some()))
    };
    let mut body = Vec::new();
    for ((_, topic), own) in &rules.iter().sorted_by_key(place).chunk_by(place) {
        body.push(heading(match topic {
            Some(Topic::Board) => "The board",
            Some(Topic::Pieces) => "Players and pieces",
            Some(Topic::Dice) => "Throws",
            Some(Topic::Start) => "The start",
            Some(Topic::Movement) => "Moving",
            Some(Topic::Capture) => "Capturing",
            Some(Topic::End) => "The end",
            None => "In the texts, but not played",
        }));
        body.extend(own.map(|rule| paragraph(rule, detail)));
    }
    body
}

fn heading(words: &str) -> Paragraph {
    Paragraph {
        is_heading: true,
        sign: String::from("<path d=\"M0 -1h355\" stroke=\"#111\" stroke-width=\"0.6\"/>"),
        ..Paragraph::of(Face::Bold, words.to_uppercase())
    }
}

/// Most defaults are for cases that this game never meets, and their sentences would mislead. Those are only named.
fn unnamed(start: &PlaySession) -> Vec<Paragraph> {
    let (ruleset, variant) = (start.ruleset, &start.link.variant);
    let tells = switches::trial(ruleset, variant, Instant::now() + TIME_FOR_TRIALS);
    let all = defaults(ruleset, variant).into_iter();
    let (telling, idle): (Vec<_>, Vec<_>) = all.partition(|(name, ..)| tells(name));
    let mut body = vec![heading("The program’s defaults, from no text")];
    body.extend(telling.into_iter().map(|(_, title, says)| {
        Paragraph::of(Face::Bold, title + ".").then(Face::Plain, says + ".")
    }));
    let idle = match idle.iter().map(|(_, title, _)| title).join("; ") {
        none if none.is_empty() => none,
        some => format!("These made no difference in trial games: {some}. "),
    };
    let rest = idle + "No other duty, limit or way to capture is played.";
    body.push(Paragraph::of(Face::Italic, rest));
    body
}

fn paragraph(rule: &RuleInPlay, detail: Detail) -> Paragraph {
    let mut words = Paragraph::of(Face::Bold, format!("{}.", rule.title));
    if !rule.says.is_empty() {
        words = words.then(Face::Plain, format!("{}.", rule.says));
    }
    let basis = match rule.verdict.as_deref() {
        _ if rule.stale => format!("{}, in words that have since changed", rule.basis),
        _ if rule.departs || rule.is_assumed || rule.value.is_none() => rule.basis.clone(),
        Some("attested") => "In both texts".to_owned(),
        Some("differs") => format!("{}; the other text differs", rule.basis),
        Some("unattested") => "In the description only".to_owned(),
        Some("omitted") => "In the quotation only".to_owned(),
        _ => rule.basis.clone(),
    };
    let basis = match rule
        .passages
        .iter()
        .map(|own| &own.record)
        .unique()
        .join(", ")
    {
        none if none.is_empty() => basis,
        records => format!("{basis}: {records}"),
    };
    words = if rule.is_assumed {
        words.then(Face::Bold, "[ASSUMED]")
    } else {
        words.then(Face::Italic, format!("[{basis}]"))
    };
    if let Some(why) = rule.why.as_ref().filter(|_| detail >= Detail::Reasons) {
        words = words.then(Face::Italic, why);
    }
    if detail == Detail::Words && !rule.quotation.is_empty() {
        let quoted = format!("Quotation: “{}”", rule.quotation.join(" … "));
        words = words.then(Face::Italic, quoted);
    }
    let passages = rule.passages.iter().filter(|own| !own.words.is_empty());
    for own in passages
        .filter(|_| detail == Detail::Words && !rule.is_assumed)
        .take(1)
    {
        let quoted = format!("{}: “{}”", capitalised(&own.text), own.words.join(" … "));
        words = words.then(Face::Italic, quoted);
    }
    words
}

/// Of a reconstruction. They are many, so their works are given in short.
fn records_behind(rules: &[RuleInPlay]) -> Option<Paragraph> {
    let passages = rules.iter().flat_map(|rule| &rule.passages);
    let mut records = (passages.unique_by(|own| &own.record)).map(|own| match &own.sources[..] {
        [] => own.record.clone(),
        works => format!("{} ({})", own.record, works.join("; ")),
    });
    let words = records.join(", ");
    (!words.is_empty())
        .then(|| Paragraph::of(Face::Bold, "Records.").then(Face::Plain, words + "."))
}

fn sources(ruleset: &Ruleset, dossier: Option<&Dossier>) -> Vec<Paragraph> {
    let Some(id) = ruleset.evidence() else {
        return Vec::new();
    };
    let words = match dossier.map(|own| &own.revision) {
        Some(revision) => {
            let works = revision
                .record
                .sources
                .iter()
                .map(|own| &own.text)
                .join(" ");
            format!(
                "Record {id}, revision {}. Its description is the editors’ account, and its quotation the source’s own words. {works}",
                revision.number
            )
        }
        None => format!("Record {id}, which this archive does not show."),
    };
    vec![Paragraph::of(Face::Bold, "Source.").then(Face::Plain, words)]
}
