//! A board as a figure for print: a position that play has reached, or one that is set up by clicking.

use actix_web::http::header::ContentType;
use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse};
use askama::Template;
use itertools::Itertools;

use super::request::{dossier, with_session};
use super::rules_in_play::rules_in_play;
use crate::archive::Archive;
use crate::claim::Origin;
use crate::game::{Point, Spot, Tray};
use crate::play::address::values;
use crate::play::diagram::{Diagram, Look, tray_in_words, tray_name};
use crate::play::set_up::{MOST_IN_A_PILE, Piece, SetUp, Stroke};
use crate::record::Source;
use crate::rule::{Topic, listed};
use crate::ruleset::Ruleset;
use crate::web::address::Named;
use crate::web::print::{Face, Figure, MARGIN, Paragraph, Proof, SIZE, WIDTH};
use crate::web::{Failure, Frame, Reply, Site, parameters};

const PARAMETERS: [&str; 9] = [
    "position", "drawn", "beside", "hide", "tool", "number", "touch", "from", "clear",
];
/// The tools that put no piece down.
const TOOLS: [(&str, &str); 3] = [
    ("take", "Take one away"),
    (
        "arrow",
        "Draw a move: click its start, then its end. Click one place twice to circle it",
    ),
    ("cross", "Mark a capture"),
];
const HIDABLE: [(&str, &str); 2] = [("names", "Names of the places"), ("routes", "Routes")];
const LEAST_WIDTH: f64 = 340.0;

pub struct Board<'a> {
    set_up: SetUp<'a>,
    hidden: Vec<String>,
    /// Where an arrow starts that has no end yet.
    from: Option<Point>,
}

#[derive(Template)]
#[template(path = "play/figure.html")]
struct Page<'a> {
    frame: Frame,
    proof: Proof,
    board: Board<'a>,
    tool: String,
    number: String,
}

pub async fn page(site: Data<Site>, named: Named, frame: Frame, request: HttpRequest) -> Reply {
    let query = parameters::reading(&request, &PARAMETERS).to_owned();
    let page = with_session(&site, &named, &request, move |archive, session| {
        let board = Board::read(SetUp::of(session), &query).map_err(Failure::bad_request)?;
        let first = |name| values(&query, name).next();
        let piece = board.set_up.pieces().first().map(Piece::token);
        let page = Page {
            proof: Proof {
                figure: board.figure(archive, &frame, true)?,
                file: board.address(".svg"),
                back: ("Back to the game", session.link.href()),
            },
            tool: first("tool").or(piece).unwrap_or_default(),
            number: first("number").unwrap_or_default(),
            frame,
            board,
        };
        Ok(page.render()?)
    });
    Ok(HttpResponse::Ok()
        .content_type(ContentType::html())
        .body(page.await?))
}

pub async fn file(site: Data<Site>, named: Named, frame: Frame, request: HttpRequest) -> Reply {
    let query = parameters::reading(&request, &PARAMETERS).to_owned();
    let figure = with_session(&site, &named, &request, move |archive, session| {
        let board = Board::read(SetUp::of(session), &query).map_err(Failure::bad_request)?;
        board.figure(archive, &frame, false)
    });
    figure.await?.file(&format!("{}-figure", named.name))
}

/// The records from which the board was read, each with its works in short.
fn source(archive: &Archive, ruleset: &Ruleset) -> Result<String, Failure> {
    let cited = |id: &str, works: &[String]| match works {
        [] => format!("record {id}"),
        _ => format!("{} (record {id})", works.join("; ")),
    };
    let trace = archive.trace(ruleset)?;
    let passages = trace.of("board").iter();
    let mut all = Vec::from_iter(passages.map(|own| cited(&own.record, &own.sources)));
    if let Some(id) = ruleset.evidence() {
        let dossier = dossier(archive, ruleset)?;
        let works = dossier.iter().flat_map(|own| &own.revision.record.sources);
        all.push(cited(id, &works.map(Source::short).collect_vec()));
    }
    all.dedup();
    Ok(match listed(all, "and") {
        none if none.is_empty() => none,
        some => format!(" Source: {some}."),
    })
}

impl<'a> Board<'a> {
    pub fn of(set_up: SetUp<'a>) -> Self {
        Self {
            set_up,
            hidden: Vec::new(),
            from: None,
        }
    }

    /// The position in an address, after the one click that the address may hold.
    fn read(mut set_up: SetUp<'a>, query: &str) -> Result<Self, String> {
        let first = |name| values(query, name).next();
        let board = set_up.session.replay.board();
        let point = |name: &'static str| {
            let given = first(name).map(|own| {
                (board.point(&own)).ok_or(format!(
                    "The parameter {name} cannot be “{own}”: this board has no such place."
                ))
            });
            given.transpose()
        };
        let count = |name: &str, text: &str| {
            let number = text.parse().ok().filter(|&own: &u32| own <= MOST_IN_A_PILE);
            number.ok_or(format!(
                "The parameter {name} cannot be “{text}”: give a whole number up to {MOST_IN_A_PILE}."
            ))
        };
        first("position").map_or(Ok(()), |own| set_up.read_position(&own))?;
        first("drawn").map_or(Ok(()), |own| set_up.read_strokes(&own))?;
        // A field that is left empty is a tray with nothing in it.
        let beside = form_urlencoded::parse(query.as_bytes()).filter(|(name, _)| name == "beside");
        for (tray, (_, text)) in set_up.scene.trays.iter_mut().zip(beside) {
            tray.count = if text.is_empty() {
                0
            } else {
                count("beside", &text)?
            };
        }
        let number = first("number")
            .map(|own| count("number", &own))
            .transpose()?;
        let (mut from, tool) = (point("from")?, first("tool").unwrap_or_default());
        if let Some(touched) = point("touch")? {
            match (tool.as_str(), from.take()) {
                ("take", _) => set_up.take(touched),
                ("cross", _) => set_up.toggle(Stroke::Cross(touched)),
                ("arrow", None) => from = Some(touched),
                ("arrow", Some(from)) if from == touched => set_up.toggle(Stroke::Ring(from)),
                ("arrow", Some(from)) => set_up.toggle(Stroke::Arrow(from, touched)),
                _ => {
                    let piece = set_up
                        .piece(&tool)
                        .ok_or("Choose what a click should do.")?;
                    set_up.put(touched, piece, number);
                }
            }
        }
        match first("clear").as_deref() {
            Some("board") => set_up.clear(),
            Some("move") => set_up.strokes.clear(),
            Some(other) => {
                return Err(format!(
                    "The parameter clear cannot be “{other}”: give board or move."
                ));
            }
            None => {}
        }
        let hidden = values(query, "hide").unique().collect_vec();
        if let Some(other) =
            (hidden.iter()).find(|own| !HIDABLE.iter().any(|(name, _)| name == own))
        {
            return Err(format!(
                "The parameter hide cannot be “{other}”: give names or routes."
            ));
        }
        Ok(Self {
            set_up,
            hidden,
            from: from.filter(|_| first("clear").is_none()),
        })
    }

    fn hides(&self, what: &str) -> bool {
        self.hidden.iter().any(|own| own == what)
    }

    /// What the form carries from one click to the next.
    fn state(&self) -> Vec<(&'static str, String)> {
        let set_up = &self.set_up;
        let mut fields = set_up.session.link.fields(&[]);
        fields.extend([("position", set_up.position()), ("drawn", set_up.drawn())]);
        fields.extend((self.from).map(|own| ("from", set_up.board().name(own).to_owned())));
        fields
    }

    fn address(&self, suffix: &str) -> String {
        let (set_up, mut more) = (&self.set_up, Vec::new());
        if set_up.is_by_hand() {
            more.push(("position", set_up.position()));
            let trays = set_up.scene.trays.iter();
            more.extend(trays.map(|tray| ("beside", tray.count.to_string())));
        }
        more.extend((!set_up.has_last_move()).then(|| ("drawn", set_up.drawn())));
        more.extend(self.hidden.iter().map(|own| ("hide", own.clone())));
        let played = set_up.session.link.permanent(&format!("/figure{suffix}"));
        form_urlencoded::Serializer::for_suffix(played, 0)
            .extend_pairs(more)
            .finish()
    }

    fn tray_name(&self, tray: &Tray) -> String {
        tray_name(self.set_up.session.ruleset.names(), tray)
    }

    pub fn diagram(&self) -> Diagram {
        let [names, routes] = HIDABLE.map(|(what, _)| !self.hides(what));
        Diagram::printed(&self.set_up, names, routes)
    }

    /// Each side's piece, with what it has beside the board.
    pub fn sides(&self) -> Vec<Paragraph> {
        let (set_up, names) = (&self.set_up, self.set_up.session.ruleset.names());
        let has_sides = set_up.session.ruleset.family_name() != "sowing";
        let is_played = !set_up.is_by_hand() && !set_up.session.link.played().is_empty();
        let side = |side| {
            let trays = set_up.scene.trays.iter().filter(|tray| {
                [Spot::Hand(side), Spot::Store(side)].contains(&tray.spot)
                    && (tray.count > 0 || is_played)
            });
            let held = trays.map(|tray| tray_in_words(names, tray)).join(", ");
            let colon = if held.is_empty() { "" } else { ": " };
            let words = Paragraph::of(Face::Plain, format!("{}{colon}{held}", names.side(side)));
            if has_sides {
                Some(words.after(&Look::of(names, side).sign()))
            } else {
                (!held.is_empty()).then_some(words)
            }
        };
        (0..set_up.session.replay.sides())
            .filter_map(side)
            .collect()
    }

    /// How the position and the move came about. It stands in the picture too, which may be passed on without its caption.
    fn origin(&self) -> String {
        let (set_up, session) = (&self.set_up, self.set_up.session);
        let position = if set_up.is_by_hand() {
            "A position set up by hand for illustration, and not checked against any source."
                .to_owned()
        } else if session.link.played().is_empty() {
            "The start, drawn from the ruleset.".to_owned()
        } else {
            let place = session.link.place_in_words();
            format!(
                "A game played for illustration, {place}. {}.",
                session.status()
            )
        };
        let drawn = match set_up.strokes[..] {
            [] => "",
            _ if set_up.has_last_move() && !set_up.is_by_hand() => " The last move is marked.",
            _ => " The move is drawn by hand, and not checked against the rules.",
        };
        let has_cross = (set_up.strokes.iter()).any(|own| matches!(own, Stroke::Cross(_)));
        position
            + drawn
            + if has_cross {
                " A bold cross is a capture."
            } else {
                ""
            }
    }

    fn caption(&self, routes: &str) -> String {
        let session = self.set_up.session;
        let (ruleset, link) = (session.ruleset, &session.link);
        let is_drawn = |name: &str| match ruleset.rule(name).map(|rule| rule.topic) {
            Some(Topic::Board) => true,
            Some(Topic::Pieces | Topic::Start) => {
                let of_play = ["first", "opening", "entry", "forced", "placing"];
                !self.set_up.is_by_hand() && !of_play.iter().any(|own| name.starts_with(own))
            }
            _ => !routes.is_empty() && ["routes", "other-routes", "direction"].contains(&name),
        };
        let rules = rules_in_play(ruleset, &link.variant, None);
        let assumed = rules
            .iter()
            .filter(|own| own.is_assumed && is_drawn(&own.name));
        let assumed = match listed(assumed.map(|own| format!("“{}”", own.title)), "and") {
            none if none.is_empty() => none,
            some => format!(" Assumed in that ruleset: {some}."),
        };
        let whose = match Origin::names_a_model(ruleset.labelled()) {
            true => " The ruleset is model-labelled.",
            false => "",
        };
        format!(
            "{}. {}{routes} The board is that of ruleset {}, {}.{assumed}{whose}",
            ruleset.game_name(),
            self.origin(),
            ruleset.id(),
            link.rules_in_words(ruleset)
        )
    }

    pub fn figure(
        &self,
        archive: &Archive,
        frame: &Frame,
        can_be_touched: bool,
    ) -> Result<Figure, Failure> {
        let mut diagram = self.diagram();
        let size = diagram.fit(WIDTH - 2.0 * MARGIN, WIDTH);
        if can_be_touched {
            diagram.offer_all(self.set_up.board(), self.from);
        }
        let title = format!("The board of {}", self.set_up.session.ruleset.game_name());
        let width = (size.0 + 2.0 * MARGIN).max(LEAST_WIDTH);
        let mut figure = Figure::new(frame, title, self.address(""), width);
        figure.draw(diagram.render()?, size);
        figure.set(&self.sides(), 2, SIZE);
        figure.set(&[Paragraph::of(Face::Italic, self.origin())], 1, SIZE - 1.0);
        let source = source(archive, self.set_up.session.ruleset)?;
        figure.caption = self.caption(&diagram.about_routes) + &source;
        Ok(figure)
    }
}
