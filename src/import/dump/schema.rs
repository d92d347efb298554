//! The tables and columns that are read, and what it means when a dump lacks one.

use itertools::Itertools;

use super::statements::Tables;
use crate::import::Batch;
use crate::record::Field;

/// A table that ties records to the rows of another.
pub struct Link {
    pub field: Field,
    pub table: &'static str,
    pub key: &'static str,
    pub target: &'static str,
    pub column: &'static str,
}

#[rustfmt::skip]
pub const LINKS: [Link; 6] = [
    Link { field: Field::Ages, table: "EvidenceAges", key: "AgeId", target: "Ages", column: "Age" },
    Link { field: Field::Genders, table: "EvidenceGenders", key: "GenderId", target: "Genders", column: "Gender" },
    Link { field: Field::SocialStatus, table: "EvidenceSocialStatuses", key: "SocialStatusId", target: "SocialStatuses", column: "SocialStatus" },
    Link { field: Field::Spaces, table: "EvidenceSpaces", key: "SpaceId", target: "Spaces", column: "Space" },
    Link { field: Field::Uncertainty, table: "EvidenceUncertaintyFactors", key: "UncertaintyFactorId", target: "UncertaintyFactors", column: "UncertaintyFactor" },
    Link { field: Field::Source, table: "EvidenceSources", key: "SourceId", target: "Sources", column: "Source" },
];

/// The heading of the own column that marks what the editors have not yet verified.
pub const VERIFIED: &str = "Verified by the editors";

/// A table and one of its columns.
type Need = (&'static str, &'static str);

/// Without these a record has no identity.
const ESSENTIAL: [Need; 4] = [
    ("Evidence", "Id"),
    ("Evidence", "GameId"),
    ("Games", "Id"),
    ("Games", "Name"),
];

pub fn is_wanted(table: &str) -> bool {
    let linked = LINKS.into_iter().flat_map(|link| [link.table, link.target]);
    linked
        .chain(["Evidence", "EvidenceTypes", "Games", "GameRulesets"])
        .any(|name| name.eq_ignore_ascii_case(table))
}

/// Everything that each field is made from.
fn needs() -> Vec<(Field, Vec<Need>)> {
    let own = |columns: &[&'static str]| {
        columns
            .iter()
            .map(|&column| ("Evidence", column))
            .collect_vec()
    };
    let mut needs = vec![
        (
            Field::Type,
            vec![
                ("Evidence", "TypeId"),
                ("EvidenceTypes", "Id"),
                ("EvidenceTypes", "EvidenceType"),
            ],
        ),
        (Field::Location, own(&["KML", "Location"])),
        (
            Field::Date,
            own(&["DateStart", "DateStartBC", "DateEnd", "DateEndBC"]),
        ),
        (
            Field::Ruleset,
            vec![
                ("Evidence", "RulesetId"),
                ("GameRulesets", "Id"),
                ("GameRulesets", "Name"),
            ],
        ),
        (Field::Rules, own(&["Rules"])),
        (Field::Content, own(&["Misc"])),
        (Field::Confidence, own(&["ConfidenceMultiplier"])),
        (
            Field::GameAliases,
            vec![("Games", "knownAliases"), ("Games", "NativeName")],
        ),
        (Field::GameDescription, vec![("Games", "Description")]),
        (Field::Extra(VERIFIED.into()), own(&["Verified"])),
    ];
    for link in LINKS {
        let tied = |column| {
            vec![
                (link.table, "EvidenceId"),
                (link.table, link.key),
                (link.target, "Id"),
                (link.target, column),
            ]
        };
        needs.push((link.field.clone(), tied(link.column)));
        if link.field == Field::Source {
            needs.push((
                Field::SourceUrls,
                [tied(link.column), vec![(link.target, "URL")]].concat(),
            ));
        }
    }
    needs
}

/// The other name that a column may go by.
pub fn other_name(column: &str) -> Option<&'static str> {
    match column {
        "Misc" => Some("Content"),
        "ConfidenceMultiplier" => Some("Confidence"),
        _ => None,
    }
}

/// The fields that the dump cannot give, which it warns of. Nothing, if it cannot give records at all.
pub fn missing_fields(tables: &Tables, batch: &mut Batch) -> Option<Vec<Field>> {
    let rows = |table: &str| tables.get(&table.to_lowercase());
    let fault = |(table, column): Need| {
        match rows(table).and_then(|rows| rows.first()) {
        None => Some(format!("The dump has no rows for the table {table}. It is cut off, or it is not the Ludii Games Database: download the whole database again.")),
        Some(row) => (!row.has(column)).then(|| format!("The table {table} has no column {column}, so this version of the database cannot be read. Export its evidence as a sheet instead.")),
    }
    };
    let faults = ESSENTIAL
        .into_iter()
        .filter_map(fault)
        .unique()
        .collect_vec();
    faults.iter().for_each(|fault| batch.error("", fault));
    if !faults.is_empty() {
        return None;
    }
    let lack = |&(table, column): &Need| match rows(table) {
        None => Some(format!("the table {table}")),
        Some(rows) if rows.is_empty() || rows.iter().any(|row| row.has(column)) => None,
        Some(_) => Some(format!("the column {table}.{column}")),
    };
    let (fields, lacks): (Vec<Field>, Vec<Vec<String>>) = (needs().into_iter())
        .map(|(field, needs)| (field, needs.iter().filter_map(lack).collect_vec()))
        .filter(|(_, lacks)| !lacks.is_empty())
        .unzip();
    if !fields.is_empty() {
        let (lacks, names) = (
            lacks.concat().iter().unique().join(", "),
            fields.iter().map(Field::name).join(", "),
        );
        batch.warning("", format!("The dump lacks {lacks}. They may have been renamed. So these fields were not read: {names}. New records go without them, and records that the archive has keep theirs."));
    }
    if let Some(lack) = lack(&("Evidence", "Username")) {
        batch.warning(
            "",
            format!("The dump lacks {lack}, so it is not known who entered each record."),
        );
    }
    Some(fields)
}
