//! Writes the archive as a static site, by asking the program for its own pages and following their links.

mod crawl;
mod folder;
mod names;
mod page;
mod reconstruction;
mod scope;
mod search;
mod stage;
mod supplement;
mod tags;
mod verdicts;
mod visitor;

use std::io;
use std::path::{Path, PathBuf};

use actix_web::rt;
use actix_web::web::{Data, ServiceConfig};
use askama::Template;
use serde::Serialize;

use self::crawl::Crawl;
use self::folder::Folder;
use self::scope::Scope;
use self::stage::Stage;
pub use self::supplement::routes;
use self::visitor::Visitor;
use crate::archive::catalogue::Query;
use crate::archive::{self, Archive, Change};
use crate::web::{Extent, Site, address};

/// A site of more records than this is lean, unless it is asked for in full.
const MOST_IN_FULL: usize = 100;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Archive(#[from] archive::Error),
    #[error("{} holds files that `ludarium publish` did not write, so it was left as it is. Name a new or empty folder.", .0.display())]
    ForeignFolder(PathBuf),
    #[error("{} was not written by `ludarium publish` and would be overwritten, so nothing was changed. Move it away.", .0.display())]
    ForeignFile(PathBuf),
    #[error("Cannot write {}: {cause}.", path.display())]
    Unwritable { path: PathBuf, cause: io::Error },
    #[error("Cannot write into {}: {}. Nothing there was changed. The disk must have room for the new site beside the earlier one.", path.display(), cause.kind())]
    NotCopied { path: PathBuf, cause: io::Error },
    #[error("Nothing was published: the disk is full, or the temporary folder {} cannot be written ({}).", std::env::temp_dir().display(), .0.kind())]
    Unstaged(io::Error),
    #[error(
        "The page {address} could not be made, so nothing was published: {cause}. Check the archive with `ludarium verify`."
    )]
    Page { address: String, cause: String },
}

impl Error {
    fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Unwritable {
            path: path.to_owned(),
            cause,
        }
    }
}

pub struct Plan {
    /// With any condition, it makes the site a supplement.
    pub query: Query,
    pub quotations: bool,
    pub in_full: bool,
}

#[derive(Serialize)]
pub struct Published {
    pub records: usize,
    pub files: usize,
    /// The archive's last change that the site shows.
    pub change: i32,
    pub quotations: bool,
    pub lean: bool,
    /// The ids that cannot be a folder's name, so that their cited addresses need the program.
    pub renamed: Vec<String>,
}

/// Tells the reader of each page what this copy is, and what it lacks.
#[derive(Template)]
#[template(path = "publish/imprint.html")]
struct Imprint<'a> {
    change: &'a Change,
    /// How many records a supplement has.
    chosen: Option<usize>,
    quotations: bool,
}

/// `progress` is told how many pages are done, of those found so far.
pub fn publish(
    archive: &Archive,
    target: &Path,
    plan: &Plan,
    progress: &dyn Fn(usize, usize),
) -> Result<Published, Error> {
    let folder = Folder::claim(target)?;
    let (stage, published) = make(archive, plan, progress)?;
    folder.fill(&stage, &stage.names().cloned().collect())?;
    Ok(published)
}

fn make(
    archive: &Archive,
    plan: &Plan,
    progress: &dyn Fn(usize, usize),
) -> Result<(Stage, Published), Error> {
    let quotations = plan.quotations;
    let only = Some(&plan.query).filter(|query| !query.asks_for_all());
    let snapshot = archive.snapshot(only, quotations)?;
    let catalogue = snapshot.quoting.catalogue()?;
    let records = catalogue.cards().len();
    let lean = records > MOST_IN_FULL && !plan.in_full;
    let scope = Scope::of(&snapshot.quoting, quotations, only.is_some(), lean)?;
    // Without quotations, all pages come from a view that has none. Only the verdicts are read from the other.
    let (shown, quoting) = match snapshot.without_quotations {
        None => (snapshot.quoting, None),
        Some(shown) => (shown, Some(Data::new(snapshot.quoting))),
    };
    let change = shown.latest_change()?;
    let imprint = Imprint {
        change: &change,
        chosen: only.map(|_| records),
        quotations,
    }
    .to_string();

    let stage = Stage::new().map_err(Error::Unstaged)?;
    let site = Site {
        publishing: Some(if lean { Extent::Lean } else { Extent::Full }),
        ..Site::new(shown, None)
    };
    let (stage, mut names) = rt::System::new().block_on(async {
        let own_routes = move |config: &mut ServiceConfig| {
            search::routes(config);
            quoting
                .into_iter()
                .for_each(|quoting| verdicts::routes(config, quoting));
        };
        let visitor = Visitor::new(site, own_routes).await;
        Crawl::new(visitor, scope, stage, imprint)
            .run(progress)
            .await
    })?;
    let ids = catalogue.cards().iter().map(|card| card.id.to_string());
    let renamed = ids.filter(|id| !names.is_own_folder(&address::record(id)));
    let published = Published {
        records,
        files: stage.names().len(),
        change: change.id,
        quotations,
        lean,
        renamed: renamed.collect(),
    };
    Ok((stage, published))
}
