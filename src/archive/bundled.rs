//! The evidence and rulesets that come with the program.

use include_dir::{Dir, include_dir};

use super::importing::{self, Delivery, Input};
use super::settings::{Setting, Settings};
use super::{Archive, Error, Result, Signature, Start, indexes, rulesets};
use crate::ruleset::{Head, Ruleset};
use crate::store::{self, Db};

static EVIDENCE: Dir = include_dir!("$CARGO_MANIFEST_DIR/evidence");
/// Kept apart, so that the folder of evidence can be imported as it is.
static SUPERSEDED: Dir = include_dir!("$CARGO_MANIFEST_DIR/superseded");

fn with_extension(
    folder: &'static Dir,
    extension: &str,
) -> Vec<&'static include_dir::File<'static>> {
    let here = folder
        .files()
        .filter(|file| file.path().extension().is_some_and(|own| own == extension));
    here.chain(
        folder
            .dirs()
            .flat_map(|inner| with_extension(inner, extension)),
    )
    .collect()
}

pub fn ruleset_texts() -> impl Iterator<Item = &'static str> {
    EVIDENCE
        .get_dir("rulesets")
        .into_iter()
        .flat_map(|folder| with_extension(folder, "toml"))
        .filter_map(include_dir::File::contents_utf8)
}

fn parse(text: &str) -> Result<Ruleset> {
    Ruleset::stored(text).map_err(|faults| {
        Error::Invalid(format!(
            "A bundled ruleset is faulty: {}",
            itertools::join(faults, "; ")
        ))
    })
}

/// A revision that was released and since edited. It is not stored in new archives, but games that cite it replay.
pub fn superseded(db: &mut Db, id: &str, revision: &str) -> Result<Option<Ruleset>> {
    let file = SUPERSEDED.get_file(format!("{id}-{revision}.toml"));
    match file.and_then(include_dir::File::contents_utf8) {
        Some(text) if Settings::as_of(db, i32::MAX)?.bundled_rulesets => parse(text).map(Some),
        _ => Ok(None),
    }
}

/// Gives a new archive its first contents.
pub fn found(db: &mut Db, start: Start) -> Result<()> {
    indexes::rebuild(db)?;
    if start == Start::Empty {
        let change =
            Signature::of_program("An empty archive was asked for").sign(db, "Made the archive")?;
        return Ok(store::settings::append(
            db,
            change.id,
            &Setting::BundledRulesets.to_string(),
            "no",
        )?);
    }
    let inputs = with_extension(&EVIDENCE, "txt")
        .into_iter()
        .map(|file| Input {
            name: file.path().display().to_string(),
            bytes: file.contents().to_vec(),
        });
    let signature = Signature::of_program("The founding records, from the Digital Ludeme Project");
    let delivery = Delivery::read(inputs.collect(), Default::default());
    importing::found(db, &delivery, &signature)?;
    add_missing_rulesets(db)
}

/// Compares texts rather than parsing them, since this runs at every start.
fn missing_rulesets(db: &mut Db) -> Result<Vec<&'static str>> {
    if !Settings::as_of(db, i32::MAX)?.bundled_rulesets {
        return Ok(Vec::new());
    }
    let stored = store::rulesets::texts(db)?;
    Ok(ruleset_texts()
        .filter(|text| !stored.iter().any(|(_, own)| own == text))
        .collect())
}

/// Those of some texts that come with this program, and that the archive was made without.
pub fn lacking(db: &mut Db, texts: &[String]) -> Result<Vec<Ruleset>> {
    let stored = store::rulesets::texts(db)?;
    let undone = store::undoings::undone(db, i32::MAX)?;
    let mut lacking = Vec::new();
    for text in ruleset_texts().filter(|text| texts.iter().any(|own| own == text)) {
        let is_stored = |(own, stored): &(super::RulesetListing, String)| {
            stored == text && own.bundled && !undone.contains_key(&own.change)
        };
        if !stored.iter().any(is_stored) {
            lacking.push(parse(text)?);
        }
    }
    Ok(lacking)
}

pub fn add_missing_rulesets(db: &mut Db) -> Result<()> {
    let texts = missing_rulesets(db)?;
    if texts.is_empty() {
        return Ok(());
    }
    let summary = format!("Added {}", importing::count(texts.len(), "bundled ruleset"));
    let change = Signature::of_program("They come with the program").sign(db, &summary)?;
    for text in texts {
        // To read them whole would be a third of the work of making an archive.
        let text = text.replace("\r\n", "\n");
        let head = Head::of_sound_file(&text).expect("each bundled ruleset has a head");
        store::rulesets::append(db, &rulesets::listing(head, change.id, true), &text)?;
    }
    Ok(())
}

impl Archive {
    /// Adds what a newer program brings as new revisions. The keeper's own stay current.
    pub(super) fn refresh_bundled_rulesets(&self) -> Result<()> {
        if self.read(missing_rulesets)?.is_empty() {
            return Ok(());
        }
        self.write(add_missing_rulesets)
    }

    /// A ruleset that comes with the program, for commands that run without an archive.
    pub fn bundled_ruleset(id: &str) -> Result<Option<Ruleset>> {
        ruleset_texts()
            .filter(|text| text.contains(id))
            .map(parse)
            .find(|parsed| parsed.as_ref().map_or(true, |ruleset| ruleset.id() == id))
            .transpose()
    }
}
