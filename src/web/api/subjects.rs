//! The JSON routes, each with the type that its handler serializes. A test holds this list to the router.

use utoipa::ToSchema;
use utoipa::openapi::{RefOr, Schema};

use super::parameters::{self, Parameter, number, text};
use crate::archive::Change;
use crate::compare::Comparison;
use crate::experiment::Report;
use crate::export::cite::{CslItem, Style};
use crate::export::comparison::AuditLine;
use crate::export::{Entry, FeatureCollection, Format};
use crate::web::browse::{
    CitedSource, Game, GameSummary, Health, History, Holdings, SourceSummary,
};
use crate::web::play::{PlayData, PlayableRuleset};
use crate::web::reconstructions::SideBySide;

/// Something that can be had as JSON, in one form or several.
pub struct Subject {
    /// Without a suffix.
    pub path: &'static str,
    pub summary: &'static str,
    pub forms: Vec<Form>,
    pub takes_query: bool,
    /// Besides those of the path and of the query.
    pub parameters: Vec<Parameter>,
    /// Whether the parameters are the fields of a posted form.
    pub is_posted: bool,
}

pub struct Form {
    pub suffix: &'static str,
    pub media_type: &'static str,
    pub shape: Shape,
    pub type_name: String,
    /// By name, the type's schema and those of all that it holds.
    pub schemas: Vec<(String, RefOr<Schema>)>,
}

#[derive(Clone, Copy)]
pub enum Shape {
    One,
    Array,
    Lines,
}

pub fn one<T: ToSchema>() -> Form {
    let mut schemas = vec![(T::name().into_owned(), T::schema())];
    T::schemas(&mut schemas);
    Form {
        suffix: ".json",
        media_type: Format::Json.content_type(),
        shape: Shape::One,
        type_name: T::name().into_owned(),
        schemas,
    }
}

fn array<T: ToSchema>() -> Form {
    Form {
        shape: Shape::Array,
        ..one::<T>()
    }
}

fn lines<T: ToSchema>() -> Form {
    Form {
        suffix: ".jsonl",
        media_type: Format::JsonLines.content_type(),
        shape: Shape::Lines,
        ..one::<T>()
    }
}

/// A subject's own JSON, and its records in the other JSON formats.
fn with_records(own: Form) -> [Form; 3] {
    [
        own,
        lines::<Entry>(),
        Form {
            suffix: ".geojson",
            media_type: Format::GeoJson.content_type(),
            ..one::<FeatureCollection>()
        },
    ]
}

fn citation() -> [Form; 2] {
    [".csl.json", ".json"].map(|suffix| Form {
        suffix,
        media_type: Style::CslJson.content_type(),
        ..array::<CslItem>()
    })
}

impl Subject {
    fn new(path: &'static str, summary: &'static str, forms: impl Into<Vec<Form>>) -> Self {
        Self {
            path,
            summary,
            forms: forms.into(),
            takes_query: false,
            parameters: Vec::new(),
            is_posted: false,
        }
    }

    fn with(self, parameters: impl Into<Vec<Parameter>>) -> Self {
        Self {
            parameters: parameters.into(),
            ..self
        }
    }

    fn with_query(self) -> Self {
        Self {
            takes_query: true,
            ..self
        }
    }

    pub fn path_parameters(&self) -> impl Iterator<Item = Parameter> {
        let all = [
            text(
                "id",
                "A record’s id. If it ends like a suffix, such as .json, put ~ after it.",
            ),
            text(
                "ruleset",
                "A ruleset’s id, which is usually that of its record.",
            ),
            text("slug", "As the index of games or of sources gives it."),
            text(
                "number",
                "A revision’s number, from 1. A citation adds a hyphen and a check of that revision.",
            ),
        ];
        all.into_iter()
            .filter(|parameter| self.path.contains(&format!("{{{}}}", parameter.name)))
    }
}

/// By topic.
pub fn all() -> [(&'static str, Vec<Subject>); 5] {
    [
        ("Records", records()),
        ("Comparisons", comparisons()),
        ("Play", play()),
        ("Citations", citations()),
        ("The archive", archive()),
    ]
}

fn records() -> Vec<Subject> {
    let ends = [
        number(
            "from",
            "The earlier revision. If left out, the one before the later.",
        ),
        number("to", "The later revision. The latest if left out."),
    ];
    vec![
        Subject::new(
            "/evidence",
            "Every record that answers a query, not one page of them.",
            with_records(array::<Entry>()),
        )
        .with_query(),
        Subject::new(
            "/evidence/{id}",
            "A record as it is now.",
            with_records(one::<Entry>()),
        ),
        Subject::new(
            "/evidence/{id}/revisions/{number}",
            "One revision of a record, which never changes.",
            with_records(one::<Entry>()),
        ),
        Subject::new(
            "/evidence/{id}/history",
            "A record’s revisions, figures and suppressions, and the difference between two revisions.",
            [one::<History>()],
        )
        .with(ends),
        Subject::new("/games", "All games.", [array::<GameSummary>()]),
        Subject::new(
            "/games/{slug}",
            "A game, or its records.",
            with_records(one::<Game>()),
        ),
        Subject::new("/sources", "All sources.", [array::<SourceSummary>()]),
        Subject::new(
            "/sources/{slug}",
            "A source, or the records that cite it.",
            with_records(one::<CitedSource>()),
        ),
    ]
}

fn comparisons() -> Vec<Subject> {
    let texts = [
        text("description", "An account of the rules."),
        text("quotation", "The source’s words."),
    ];
    vec![
        Subject::new(
            "/compare/{id}",
            "A record’s description set against its quotation. A ruleset’s id serves too.",
            [one::<Comparison>(), lines::<Comparison>()],
        )
        .with([parameters::suggestions_only()]),
        Subject::new(
            "/audit",
            "The findings on the records of a query, likeliest faults first.",
            [array::<AuditLine>(), lines::<AuditLine>()],
        )
        .with_query()
        .with(parameters::audit()),
        Subject {
            is_posted: true,
            ..Subject::new(
                "/workbench",
                "Compares any two texts. Nothing is stored.",
                [one::<Comparison>(), lines::<Comparison>()],
            )
            .with(texts)
        },
    ]
}

fn play() -> Vec<Subject> {
    let experiment = "Whether each doubtful rule changes the game. The answer is 503 for as long as the games are being played.";
    vec![
        Subject::new("/play", "All rulesets.", [array::<PlayableRuleset>()]),
        Subject::new(
            "/play/{ruleset}",
            "A position, with the legal moves and the rules in play.",
            [one::<PlayData>()],
        )
        .with(parameters::playing()),
        Subject::new(
            "/draft/{id}",
            "A position in a record’s draft, which is the program’s unchecked reading.",
            [one::<PlayData>()],
        )
        .with(parameters::playing()),
        Subject::new(
            "/games/{slug}/reconstructions",
            "A game’s reconstructions, rule by rule.",
            [one::<SideBySide>()],
        ),
        Subject::new("/experiments/{ruleset}", experiment, [one::<Report>()])
            .with(parameters::experiment()),
    ]
}

fn citations() -> Vec<Subject> {
    vec![
        Subject::new(
            "/cite/evidence/{id}",
            "A record’s revision, as CSL-JSON.",
            citation(),
        )
        .with([text(
            "revision",
            "Its number, with or without a check. The current one if left out.",
        )]),
        Subject::new("/cite/sources/{slug}", "A source, as CSL-JSON.", citation()),
        Subject::new(
            "/cite/play/{ruleset}",
            "A ruleset or a replay, as CSL-JSON.",
            citation(),
        )
        .with(parameters::replay()),
        Subject::new(
            "/cite/experiments/{ruleset}",
            "An experiment’s result, as CSL-JSON.",
            citation(),
        )
        .with(parameters::experiment()),
        Subject::new(
            "/cite/dataset",
            "The records of a query, as CSL-JSON.",
            citation(),
        )
        .with_query(),
        Subject::new(
            "/bibliography",
            "The sources of a query’s records, as CSL-JSON.",
            citation(),
        )
        .with_query(),
    ]
}

fn archive() -> Vec<Subject> {
    vec![
        Subject::new("/index", "What the archive holds.", [one::<Holdings>()]),
        Subject::new(
            "/changes",
            "Every change, newest first.",
            [array::<Change>()],
        ),
        Subject::new(
            "/health",
            "Answers only if the archive can be read.",
            [Form {
                suffix: "",
                ..one::<Health>()
            }],
        ),
    ]
}
