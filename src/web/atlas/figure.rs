//! The map and the timeline as SVG files that stand alone, with a caption that says what they show.

use std::sync::Arc;

use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse};
use askama::Template;
use askama::filters::HtmlSafe;
use itertools::Itertools;
use textwrap::{Options, WordSplitter};

use super::colouring::Colouring;
use super::map::{Map, Places};
use super::symbol::Symbol;
use super::timeline::{Timeline, undated};
use crate::archive::Archive;
use crate::archive::catalogue::{Query, Selection};
use crate::web::finder::{Asked, Finder};
use crate::web::{Failure, Frame, Reply, Site, download, picture};

const WIDTH: f64 = Map::LARGE.width;
const MARGIN: usize = 12;
const LINE_HEIGHT: usize = 16;
/// SVG breaks no lines, so the caption is broken where the widest usual type still fits.
const LETTERS_IN_A_LINE: usize = 140;

#[derive(Template)]
#[template(path = "atlas/figure.svg")]
struct Figure {
    title: String,
    drawing: String,
    drawing_height: usize,
    /// Its lines, of which those of a key start with a symbol.
    caption: Vec<(Option<Symbol>, String)>,
}

struct Drawing {
    svg: String,
    height: usize,
    /// What it shows and leaves out.
    key: String,
}

impl Drawing {
    fn new(svg: &(impl Template + HtmlSafe), height: usize, key: String) -> Result<Self, Failure> {
        Ok(Self {
            svg: svg.render()?,
            height,
            key,
        })
    }
}

pub async fn map(site: Data<Site>, frame: Frame, request: HttpRequest) -> Reply {
    save(&site, frame, &request, ("Map", "/map"), |_, selection, colouring| {
        let places = Places::of(selection, colouring);
        let shown = shown(selection, places.unmapped, "place that can be drawn");
        let mut key = format!("{shown}{} Mercator projection; coasts and borders of today, from Natural Earth.", places.key());
        key += " Places that lie close together share one mark.";
        if places.derived > 0 {
            key += " Regions are placed by Natural Earth, Glottolog, a model-labelled table or a curator.";
        }
        Drawing::new(
            &Map::large(&places).without_links(),
            Map::LARGE.height as usize,
            key,
        )
    })
    .await
}

pub async fn timeline(site: Data<Site>, frame: Frame, request: HttpRequest) -> Reply {
    save(
        &site,
        frame,
        &request,
        ("Timeline", "/timeline"),
        |archive, selection, colouring| {
            let shown = shown(selection, undated(selection), "date");
            match Timeline::large(archive, selection, &colouring)?.map(Timeline::without_links) {
                Some(timeline) => Drawing::new(
                    &timeline,
                    timeline.height(),
                    format!("{shown} {}", timeline.key()),
                ),
                None => Ok(Drawing {
                    svg: String::new(),
                    height: 0,
                    key: shown,
                }),
            }
        },
    )
    .await
}

fn shown(selection: &Selection, left_out: usize, lacking: &str) -> String {
    let (total, plural) = (
        selection.total(),
        if selection.total() == 1 { "" } else { "s" },
    );
    match left_out {
        0 => format!("{total} record{plural}."),
        _ => format!(
            "{} of {total} record{plural}, leaving out {left_out} with no {lacking}.",
            total - left_out
        ),
    }
}

async fn save(
    site: &Site,
    frame: Frame,
    request: &HttpRequest,
    (name, path): (&'static str, &'static str),
    draw: for<'a> fn(&Archive, &'a Selection, Colouring<'a>) -> Result<Drawing, Failure>,
) -> Reply {
    let (asked, archive) = (Asked::of(request)?, Arc::clone(&site.archive));
    let compose = move || {
        let selection = archive.select(&asked.query)?;
        let colouring = Colouring::of(&selection, path);
        let title = colouring
            .title()
            .map(|title| format!("{title}. {}", colouring.remark()));
        let mut caption = Vec::from_iter(title.map(|title| (None, title)));
        let series = colouring.series.iter();
        caption.extend(series.map(|own| {
            (
                Some(own.symbol),
                format!("{} ({})", own.label, own.extent()),
            )
        }));
        let Drawing { svg, height, key } = draw(&archive, &selection, colouring)?;
        let conditions = Finder::new(&selection, &asked, path)
            .conditions()
            .into_iter()
            .map(|(words, _)| words)
            .join("; ");
        let change = selection.catalogue.change.id;
        let address = Query {
            as_of: Some(change),
            check: selection.catalogue.check.clone(),
            ..selection.query.clone()
        }
        .at(path);
        let address =
            (frame.permanent(&address)).unwrap_or(format!("Within the archive at {address}"));
        let credit = format!("{}, as of change {change}. {address}", frame.settings.title);
        // An address is not cut at its hyphens.
        let wrapping = Options::new(LETTERS_IN_A_LINE).word_splitter(WordSplitter::NoHyphenation);
        caption.extend([conditions, key, credit].map(|paragraph| (None, paragraph)));
        let mut lines = Vec::new();
        for (mut symbol, paragraph) in caption.into_iter().filter(|own| !own.1.is_empty()) {
            for line in textwrap::wrap(&paragraph, &wrapping) {
                lines.push((symbol.take(), line.into_owned()));
            }
        }
        Ok(Figure {
            title: format!("{name} · {}", frame.settings.title),
            drawing: svg,
            drawing_height: height,
            caption: lines,
        })
    };
    let mut response = svg(&site.readers.run(compose).await?)?;
    let disposition = download::disposition(&format!("{}.svg", name.to_lowercase())).to_string();
    response.headers_mut().insert(
        actix_web::http::header::CONTENT_DISPOSITION,
        disposition.parse().map_err(Failure::internal)?,
    );
    Ok(response)
}

pub(super) fn svg(drawing: &impl Template) -> Reply {
    Ok(HttpResponse::Ok()
        .content_type("image/svg+xml")
        .body(picture::file(drawing)?))
}
