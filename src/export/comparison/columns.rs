//! The columns of a comparison's tables.

/// A column's name, its Frictionless type and its meaning.
type Column = (&'static str, &'static str, &'static str);

const ID: Column = ("id", "string", "The record.");
const DESCRIPTION: Column = ("description", "string", "The words of the description.");
const QUOTATION: Column = (
    "quotation",
    "string",
    "The passages of the quotation, one a line.",
);

pub const RULES: &[Column] = &[
    ID,
    ("ruleset", "string", "The ruleset's id."),
    ("ruleset_revision", "string", "The ruleset's revision."),
    (
        "by",
        "string",
        "Who or what read the rules out of the texts.",
    ),
    ("rule", "string", "The rule's name."),
    ("title", "string", "The rule's title."),
    (
        "verdict",
        "string",
        "attested, differs, unattested (description only), omitted (quotation only), unexamined (nobody has looked in the other text) or assumed.",
    ),
    ("described", "string", "What the description says."),
    ("quoted", "string", "What the quotation says."),
    (
        "described_value",
        "string",
        "The description's value, if it can be played.",
    ),
    (
        "quoted_value",
        "string",
        "The quotation's value, if it can be played.",
    ),
    ("emended", "string", "The ruleset's correction."),
    ("assumed", "string", "What is assumed for play."),
    DESCRIPTION,
    QUOTATION,
    (
        "reason",
        "string",
        "Reasons for an assumption or a correction, what cannot be played, and notes.",
    ),
    (
        "status",
        "string",
        "current; stale if the record has lost words that the rule stands on, or changed their sentence; outranked if a review or a label says otherwise of them. Only a current verdict counts.",
    ),
];

pub const VERDICTS: &[Column] = &[
    ID,
    (
        "revision",
        "integer",
        "The revision of the record that the verdict was made on.",
    ),
    (
        "about",
        "string",
        "clause, or the kind of the finding that was reviewed.",
    ),
    DESCRIPTION,
    ("finding", "string", "What the reviewed finding said."),
    (
        "verdict",
        "string",
        "Of a clause: attested, partly, unattested or differs, or dismissed. Of a finding: confirmed or dismissed.",
    ),
    QUOTATION,
    ("reason", "string", "Why."),
    (
        "origin",
        "string",
        "suggestion (the program's, and often wrong), model (model-labelled: a language model's, and unchecked), ruleset or review (a person's).",
    ),
    (
        "by",
        "string",
        "The reviewer, the model, or who read the ruleset out of the texts.",
    ),
    ("at", "string", "When the review was stored, in UTC."),
    (
        "status",
        "string",
        "current; reviewed (a review takes its place); outranked (a label or a ruleset does); stale, replaced, retracted or cleared (reviews that do not count).",
    ),
    ("ended_by", "string", "Who retracted or cleared the review."),
    ("ended_at", "string", "When, in UTC."),
    ("ended_reason", "string", "Why."),
    (
        "basis",
        "string",
        "What the description was set against: quotation, remarks (the editors' own) or nothing.",
    ),
    (
        "sure",
        "boolean",
        "false if the verdict is only a best guess, which pages show as Not checked, or if reviewers leave it open.",
    ),
    (
        "shown",
        "string",
        "What stands for the clause: its verdict, disputed, dismissed or not checked.",
    ),
];

pub const WHOLE: [&str; 34] = [
    "id",
    "game",
    "revision",
    "row",
    "rule",
    "title",
    "verdict",
    "kind",
    "described",
    "quoted",
    "emended",
    "assumed",
    "description",
    "quotation",
    "field",
    "finding",
    "reason",
    "origin",
    "standing",
    "by",
    "at",
    "status",
    "ended_by",
    "ended_at",
    "ended_reason",
    "basis",
    "described_value",
    "quoted_value",
    "ruleset",
    "family",
    "sentence",
    "sure",
    "shown",
    "labelled",
];
