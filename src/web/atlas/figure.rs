//! The map and the timeline as figures for print, each with its key and a caption that says what it shows.

use actix_web::HttpRequest;
use actix_web::web::Data;
use askama::Template;
use itertools::Itertools;

use super::colouring::Colouring;
use super::map::{Detail, Map, Places, numbered_key};
use super::symbol::Symbol;
use super::timeline::{Timeline, undated};
use crate::archive::Archive;
use crate::archive::catalogue::{Matches, Query};
use crate::archive::importing::count;
use crate::web::finder::{Asked, Finder};
use crate::web::print::{Face, Figure, HEIGHT, MARGIN, Page, Paragraph, Proof, SIZE, WIDTH};
use crate::web::{Failure, Frame, Reply, Site, address, html};

/// Adds the drawing and its key to a figure, and says what it shows and leaves out.
type Draw = for<'a> fn(&mut Figure, &Archive, &'a Matches, Colouring<'a>) -> Drawn;
type Drawn = Result<String, Failure>;

pub async fn map(site: Data<Site>, frame: Frame, request: HttpRequest) -> Reply {
    let view = ("Map", "/map", "Back to the map");
    answer(&site, frame, &request, view, draw_map).await
}

pub async fn timeline(site: Data<Site>, frame: Frame, request: HttpRequest) -> Reply {
    let view = ("Timeline", "/timeline", "Back to the timeline");
    answer(&site, frame, &request, view, draw_timeline).await
}

fn draw_map<'a>(
    figure: &mut Figure,
    archive: &Archive,
    matches: &'a Matches,
    colouring: Colouring<'a>,
) -> Drawn {
    let places = Places::of(matches, colouring, Detail::FULL);
    let mut signs = values(&places.colouring)?;
    let kind = if signs.is_empty() {
        Symbol::PLAIN
    } else {
        Symbol::SILENT
    };
    for (is_hollow, words) in [
        (false, "Filled: a point that the record gives."),
        (
            true,
            "Hollow: a region or an approximate place, and no findspot.",
        ),
    ] {
        if places.all.iter().any(|own| own.is_derived == is_hollow) {
            let sign = Symbol::new(kind, is_hollow, 1).render()?;
            signs.push(Paragraph::of(Face::Plain, words).after(&sign));
        }
    }
    let (blank, mut are_shared) = (figure.clone(), false);
    // Ever more places share a number, until map and key fit one page.
    for most_marks in [44, 34, 26, 18, 10] {
        let (map, members) = Map::printed(&places, WIDTH - 2.0 * MARGIN, most_marks);
        are_shared = members.iter().any(|own| own.len() > 1);
        figure.clone_from(&blank);
        figure.draw(map.render()?, map.size());
        figure.set(&signs, 2, SIZE);
        figure.set(&numbered_key(archive, &places, &members)?, 2, SIZE - 1.0);
        if figure.height <= HEIGHT {
            break;
        }
    }
    let shown = shown(matches, places.unmapped, "place that can be drawn");
    let mut words = format!("{shown}{}", places.key());
    if are_shared {
        words += " Places that lie close together share one number.";
    }
    if places.derived > places.approximate {
        words += " Each record’s page says who placed its region: Natural Earth, Glottolog, a model-labelled table or a curator.";
    }
    Ok(words + " Mercator projection; coasts and borders of today, from Natural Earth.")
}

fn draw_timeline<'a>(
    figure: &mut Figure,
    archive: &Archive,
    matches: &'a Matches,
    colouring: Colouring<'a>,
) -> Drawn {
    let shown = shown(matches, undated(matches), "date");
    let Some(timeline) = Timeline::printed(archive, matches, &colouring)? else {
        figure.set(&[Paragraph::of(Face::Plain, &shown)], 1, SIZE);
        return Ok(shown);
    };
    let size = (WIDTH - 2.0 * MARGIN, timeline.height() as f64);
    figure.draw(timeline.render()?, size);
    figure.set(&values(&colouring)?, 2, SIZE);
    Ok(format!(
        "{shown} {} Countries are those of today.",
        timeline.key()
    ))
}

/// The key to the values of a rule.
fn values(colouring: &Colouring) -> askama::Result<Vec<Paragraph>> {
    let mut key = Vec::from_iter(colouring.title().map(|own| Paragraph::of(Face::Bold, own)));
    for own in &colouring.series {
        let words = Paragraph::of(Face::Plain, format!("{} ({})", own.label, own.extent()));
        key.push(words.after(&own.symbol.render()?));
    }
    Ok(key)
}

fn shown(matches: &Matches, left_out: usize, lacking: &str) -> String {
    let all = count(matches.total(), "record");
    match left_out {
        0 => format!("{all}."),
        _ => format!(
            "{} of {all}, leaving out {left_out} with no {lacking}.",
            matches.total() - left_out
        ),
    }
}

async fn answer(
    site: &Site,
    frame: Frame,
    request: &HttpRequest,
    (name, path, back): (&'static str, &'static str, &'static str),
    draw: Draw,
) -> Reply {
    let asked = Asked::of(request)?;
    let page = site
        .read(move |archive| {
            let matches = archive.select(&asked.query)?;
            let colouring = Colouring::of(&matches, path);
            let symbols = colouring.title().map(|title| {
                let remark = colouring.remark();
                format!(" The symbols show the rule “{title}”. {remark}")
            });
            let (change, rows) = (matches.catalogue.change.id, matches.rows().collect_vec());
            let pinned = Query {
                check: matches.catalogue.check.clone(),
                ..matches.query.cited(change, &rows)
            };
            let title = format!("{name} for print");
            let mut figure = Figure::new(&frame, title, pinned.at(path), WIDTH);
            let shown = draw(&mut figure, archive, &matches, colouring)?;
            let conditions = Finder::new(&matches, &asked, path).conditions();
            let conditions = match conditions.iter().map(|(words, _)| words).join("; ") {
                none if none.is_empty() => "all the evidence".to_owned(),
                some => format!("the evidence ({some})"),
            };
            figure.caption = format!(
                "{name} of {conditions}. {shown}{} Data: {}, as of change {change}.",
                symbols.unwrap_or_default(),
                frame.settings.title
            );
            let proof = Proof {
                figure,
                file: asked.query.at(&format!("{path}.svg")),
                back: (back, asked.query.at(path)),
            };
            Ok(Page { frame, proof })
        })
        .await?;
    match address::suffix(request.path()) {
        Some(_) => page.proof.figure.file(&name.to_lowercase()),
        None => html(&page),
    }
}
