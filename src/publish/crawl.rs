//! Follows links from the home page, and stages a file for each thing that is in scope.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::io;

use actix_web::http::StatusCode;

use super::Error;
use super::names::{Names, relative};
use super::page::Page;
use super::scope::Scope;
use super::stage::Stage;
use super::visitor::Visitor;

/// The home page, and the licences that must go with the map's files though no page links to them.
const SEEDS: [&str; 4] = [
    "/",
    "/static/vendor/leaflet/LICENSE",
    "/static/vendor/leaflet.markercluster/MIT-LICENCE.txt",
    "/static/vendor/world-atlas/LICENSE",
];

pub struct Crawl<'a> {
    visitor: Visitor,
    scope: Scope,
    stage: &'a mut Stage,
    imprint: String,
    names: Names,
    /// The file of each address that was asked for, unless there is nothing at it.
    files: HashMap<String, Option<String>>,
    /// Pages that are staged as they were served.
    unfinished: VecDeque<String>,
}

impl<'a> Crawl<'a> {
    pub fn new(visitor: Visitor, scope: Scope, stage: &'a mut Stage, imprint: String) -> Self {
        Self {
            visitor,
            scope,
            stage,
            imprint,
            names: Names::default(),
            files: HashMap::new(),
            unfinished: VecDeque::new(),
        }
    }

    /// Gives the names of the staged files.
    pub async fn run(mut self, progress: impl Fn(usize, usize)) -> Result<BTreeSet<String>, Error> {
        for seed in SEEDS {
            self.fetch(seed.to_owned()).await?;
        }
        let mut done = 0;
        while let Some(file) = self.unfinished.pop_front() {
            self.finish(&file).await?;
            done += 1;
            progress(done, done + self.unfinished.len());
        }
        Ok(self.files.into_values().flatten().collect())
    }

    async fn fetch(&mut self, address: String) -> Result<(), Error> {
        if self.files.contains_key(&address) {
            return Ok(());
        }
        let failed = |cause| Error::Page {
            address: address.clone(),
            cause,
        };
        let answer = self.visitor.get(&address).await.map_err(failed)?;
        let file = match answer.status {
            StatusCode::OK => {
                let is_page = answer.media_type.starts_with("text/html");
                let file = self.names.file(&address, &answer.media_type);
                self.write(&file, &answer.body)?;
                self.unfinished.extend(is_page.then(|| file.clone()));
                Some(file)
            }
            // A spelling that was joined to another, which never leads further.
            StatusCode::MOVED_PERMANENTLY => {
                Box::pin(self.fetch(answer.location.clone())).await?;
                self.files.get(&answer.location).cloned().flatten()
            }
            StatusCode::NOT_FOUND | StatusCode::GONE => None,
            status => return Err(failed(format!("the answer was {status}"))),
        };
        self.files.insert(address, file);
        Ok(())
    }

    /// A link is kept only once its file is there, so none can be broken.
    async fn finish(&mut self, file: &str) -> Result<(), Error> {
        let served = self.stage.read(file).and_then(io::read_to_string);
        let page = Page::new(&served.map_err(Error::Unstaged)?, self.scope.quotations);
        for link in page.links() {
            if let Some(target) = self.scope.target(&link) {
                self.fetch(target.address).await?;
            }
        }
        let html = page.finish(&self.imprint, |link| {
            let target = self.scope.target(link)?;
            Some(relative(file, self.files.get(&target.address)?.as_ref()?) + &target.tail)
        });
        self.write(file, html.as_bytes())
    }

    fn write(&mut self, file: &str, bytes: &[u8]) -> Result<(), Error> {
        self.stage.write(file, bytes).map_err(Error::Unstaged)
    }
}
