//! Follows links from the home page, and stages a file for each thing that is in scope.

use std::collections::{HashMap, VecDeque};

use actix_web::http::StatusCode;
use askama::Template;

use super::Error;
use super::names::{Names, relative};
use super::page::Page;
use super::scope::{self, Scope};
use super::stage::Stage;
use super::visitor::Visitor;

const HTML: &str = "text/html";
/// The home page, and what must go with other files though no page links to it.
const SEEDS: [&str; 5] = [
    "/",
    "/static/publish-address.js",
    "/static/vendor/leaflet/LICENSE",
    "/static/vendor/leaflet.markercluster/MIT-LICENCE.txt",
    "/static/vendor/world-atlas/LICENSE",
];

/// Stands at an address whose page has another.
#[derive(Template)]
#[template(path = "publish/forward.html")]
struct Forward {
    page: String,
    script: String,
}

pub struct Crawl {
    visitor: Visitor,
    scope: Scope,
    stage: Stage,
    imprint: String,
    names: Names,
    /// The file of each address that was asked for, unless there is nothing at it.
    files: HashMap<String, Option<String>>,
    /// For each link that was met, the way from the site's root to what it leads to.
    links: HashMap<String, Option<String>>,
    /// Pages that are staged as they were served.
    unfinished: VecDeque<String>,
}

impl Crawl {
    pub fn new(visitor: Visitor, scope: Scope, stage: Stage, imprint: String) -> Self {
        Self {
            visitor,
            scope,
            stage,
            imprint,
            names: Names::default(),
            files: HashMap::new(),
            links: HashMap::new(),
            unfinished: VecDeque::new(),
        }
    }

    /// Also gives the names that were handed out.
    pub async fn run(mut self, progress: &dyn Fn(usize, usize)) -> Result<(Stage, Names), Error> {
        for seed in SEEDS {
            self.fetch(seed).await?;
        }
        let mut done = 0;
        while let Some(file) = self.unfinished.pop_front() {
            self.finish(&file).await?;
            done += 1;
            progress(done, done + self.unfinished.len());
        }
        Ok((self.stage, self.names))
    }

    /// Gives its file.
    async fn fetch(&mut self, address: &str) -> Result<Option<String>, Error> {
        if let Some(known) = self.files.get(address) {
            return Ok(known.clone());
        }
        let failed = |cause| Error::Page {
            address: address.to_owned(),
            cause,
        };
        let answer = self.visitor.get(address).await.map_err(failed)?;
        let file = match answer.status {
            StatusCode::OK if answer.media_type.starts_with(HTML) => {
                Some(self.add_page(address, &answer.body)?)
            }
            StatusCode::OK => {
                let file = self.names.file(address, &answer.media_type);
                self.write(&file, &answer.body)?;
                Some(file)
            }
            // A spelling that was joined to another, which never leads further.
            StatusCode::MOVED_PERMANENTLY => {
                let file = Box::pin(self.fetch(&answer.location)).await?;
                if let Some(page) = file.as_ref().filter(|_| scope::is_cited(address)) {
                    let index = self.names.index(address);
                    self.forward(&index, page)?;
                }
                file
            }
            StatusCode::NOT_FOUND | StatusCode::GONE => None,
            status => return Err(failed(format!("the answer was {status}"))),
        };
        self.files.insert(address.to_owned(), file.clone());
        Ok(file)
    }

    /// A plain host answers an address with the `index.html` of the folder of that name.
    fn add_page(&mut self, address: &str, served: &[u8]) -> Result<String, Error> {
        let file = self.name_page(address);
        let mut copies = vec![file.clone()];
        if scope::is_cited(address) && !scope::is_checked(address) {
            let index = self.names.index(address);
            match self.scope.is_lean {
                true => self.forward(&index, &file)?,
                false => copies.push(index),
            }
        }
        for copy in copies {
            self.write(&copy, served)?;
            self.unfinished.push_back(copy);
        }
        Ok(file)
    }

    fn name_page(&mut self, address: &str) -> String {
        match scope::is_checked(address) {
            true => self.names.index(address),
            false => self.names.file(address, HTML),
        }
    }

    fn forward(&mut self, from: &str, to: &str) -> Result<(), Error> {
        let page = Forward {
            page: relative(from, to),
            script: relative(from, &SEEDS[1][1..]),
        };
        self.write(from, page.to_string().as_bytes())
    }

    /// A link is kept only once its file is there, so none can be broken.
    async fn finish(&mut self, file: &str) -> Result<(), Error> {
        let served = self.stage.read(file).map_err(Error::Unstaged)?;
        let served = String::from_utf8_lossy(&served);
        let page = Page::new(&served, self.scope.quotations);
        let mut links = Vec::new();
        for (at, link) in page.links() {
            let way = match self.links.get(&link) {
                Some(known) => known.clone(),
                None => self.follow(link).await?,
            };
            links.push((at, way.map(|way| relative(file, &way))));
        }
        let html = page.finish(&self.imprint, links);
        self.write(file, html.as_bytes())
    }

    async fn follow(&mut self, link: String) -> Result<Option<String>, Error> {
        let mut way = None;
        if let Some(target) = self.scope.target(&link)
            && let Some(file) = self.fetch(&target.address).await?
        {
            if let Some(alias) = target.alias {
                let from = self.name_page(&alias);
                self.forward(&from, &file)?;
            }
            way = Some(file + &target.tail);
        }
        self.links.insert(link, way.clone());
        Ok(way)
    }

    fn write(&mut self, file: &str, bytes: &[u8]) -> Result<(), Error> {
        self.stage.write(file, bytes).map_err(Error::Unstaged)
    }
}
