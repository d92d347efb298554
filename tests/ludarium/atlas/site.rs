//! Reads a published site back from its folder.

use std::collections::{BTreeMap, BTreeSet};

use scraper::{Html, Selector};

use super::files_in;
use crate::support::TestArchive;

pub struct Site {
    pub files: BTreeMap<String, Vec<u8>>,
}

impl Site {
    pub fn publish(archive: &TestArchive, options: &[&str]) -> Self {
        archive.ok(&[&["publish", "site"], options].concat());
        Self {
            files: files_in(&archive.path("site")),
        }
    }

    #[track_caller]
    pub fn read(&self, file: &str) -> String {
        String::from_utf8_lossy(
            self.files
                .get(file)
                .unwrap_or_else(|| panic!("{file} was not published")),
        )
        .into_owned()
    }

    pub fn texts(&self, file: &str, selector: &str) -> Vec<String> {
        let page = Html::parse_document(&self.read(file));
        page.select(&Selector::parse(selector).unwrap())
            .map(|element| element.text().collect())
            .collect()
    }

    /// The file and fragment of each link in a page that stays in the site.
    pub fn links(&self, file: &str, selector: &str) -> Vec<(String, String)> {
        let page = Html::parse_document(&self.read(file));
        let selector = Selector::parse(selector).unwrap();
        let links = page
            .select(&selector)
            .flat_map(|element| ["href", "src", "action"].map(|name| element.attr(name)))
            .flatten();
        links
            .filter(|link| !link.starts_with("https://") && !link.starts_with("http://"))
            .map(|link| resolve(file, link))
            .collect()
    }

    /// Each link leads to a file and to a place in it, and each page can be reached.
    pub fn assert_whole(&self) {
        // Citations lead to the pages of folders.
        let is_entrance = |file: &&String| file.rsplit('/').next() == Some("index.html");
        let mut reached: BTreeSet<String> =
            self.files.keys().filter(is_entrance).cloned().collect();
        let mut waiting = Vec::from_iter(reached.clone());
        let mut places = BTreeSet::new();
        while let Some(page) = waiting.pop() {
            for (file, fragment) in self.links(&page, "*") {
                assert!(self.files.contains_key(&file), "{page} links to {file}");
                places.extend((!fragment.is_empty()).then(|| (file.clone(), fragment)));
                waiting.extend(
                    (file.ends_with(".html") && reached.insert(file.clone())).then_some(file),
                );
            }
        }
        for (file, fragment) in places {
            assert!(
                self.read(&file).contains(&format!(" id=\"{fragment}\"")),
                "{file} has no #{fragment}"
            );
        }
        let pages = self.files.keys().filter(|file| file.ends_with(".html"));
        for page in pages.filter(|page| !reached.contains(*page)) {
            assert!(
                self.read(page).contains("rel=\"canonical\""),
                "nothing leads to {page}"
            );
        }
    }
}

fn resolve(from: &str, link: &str) -> (String, String) {
    let (link, fragment) = link.split_once('#').unwrap_or((link, ""));
    let mut path: Vec<&str> = from.split('/').collect();
    if !link.is_empty() {
        path.pop();
        for part in link.split('?').next().unwrap().split('/') {
            match part {
                ".." => assert!(path.pop().is_some(), "{link} in {from} leaves the site"),
                _ => path.push(part),
            }
        }
    }
    (path.join("/"), fragment.to_owned())
}
