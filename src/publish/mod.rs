//! Writes the archive as a static site, by asking the program for its own pages and following their links.

mod crawl;
mod folder;
mod names;
mod page;
mod reconstruction;
mod scope;
mod search;
mod stage;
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
use self::visitor::Visitor;
use crate::archive::{self, Archive, Change};
use crate::web::Site;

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

#[derive(Serialize)]
pub struct Published {
    pub records: usize,
    pub files: usize,
    /// The archive's last change that the site shows.
    pub change: i32,
    pub quotations: bool,
}

/// Tells the reader of each page what this copy is, and what it lacks.
#[derive(Template)]
#[template(path = "publish/imprint.html")]
struct Imprint<'a> {
    change: &'a Change,
    quotations: bool,
}

/// `progress` is told how many pages are done, of those found so far.
pub fn publish(
    archive: &Archive,
    target: &Path,
    quotations: bool,
    progress: impl Fn(usize, usize),
) -> Result<Published, Error> {
    let folder = Folder::claim(target)?;
    let snapshot = archive.snapshot()?;
    // Without quotations, all pages come from a view that has none. Only the verdicts are read from the whole.
    let (shown, whole) = match quotations {
        true => (snapshot.whole, None),
        false => (snapshot.without_quotations, Some(Data::new(snapshot.whole))),
    };
    let (change, records) = (shown.latest_change()?, shown.catalogue()?.cards().len());
    let scope = Scope { quotations };
    let imprint = Imprint {
        change: &change,
        quotations,
    }
    .to_string();

    let mut stage = Stage::new().map_err(Error::Unstaged)?;
    let files = rt::System::new().block_on(async {
        let own_routes = move |config: &mut ServiceConfig| {
            search::routes(config);
            whole
                .into_iter()
                .for_each(|whole| verdicts::routes(config, whole));
        };
        let visitor = Visitor::new(Site::new(shown, None), own_routes).await;
        Crawl::new(visitor, scope, &mut stage, imprint)
            .run(progress)
            .await
    })?;
    folder.fill(&stage, &files)?;
    Ok(Published {
        records,
        files: files.len(),
        change: change.id,
        quotations,
    })
}
