//! Gathers all that an archive gives out: pages, downloads, the commands' answers and the static site.

use std::collections::BTreeSet;
use std::io::{Cursor, Read};
use std::path::Path;

use crate::support::{Server, TestArchive};

/// Beside what links lead to. `@` stands for each number of a change.
const ADDRESSES: &str = "/ /index.json /edit /edit/hidden /edit/evidence/T.1 /edit/evidence/T.1/suppress /evidence/T.1.toml \
    /evidence/T.1/history /evidence/T.1/history.json /evidence/T.1/history.json?from=1 /changes.json /games.json /sources.json \
    /rulesets/T.1 /play.json /play/T.1 /play/T.1.json /play/T.1.toml /play/T.1.svg /play/T.1?reading=quoted /play/T.1/parting/first \
    /cite/play/T.1 /compare/T.1 /compare/T.1.json /compare/T.1.csv /compare/T.1/review-file.csv /audit.json /audit.csv \
    /map.svg /timeline.svg /map/figure /play/T.1/handout /play/T.1/figure /figures/1 /evidence?q=first /evidence?q=dogs \
    /evidence?as_of=@ /evidence.json?as_of=@ /evidence.geojson?as_of=@ /evidence.zip?as_of=@ /evidence.bundle.zip?as_of=@ /audit?as_of=@ /map?as_of=@";
const COMMANDS: &str = "history T.1|history T.1 --json|changes|changes --json|find first|find dogs --json|compare T.1|\
    compare T.1 --json|audit|audit --json|ruleset list|ruleset show T.1|ruleset history T.1|ruleset new T.1 --family hunt|hidden|files|\
    files records.json|files later.json|files rules.toml|files reviews.csv|export --format csv|export --format json --as-of 2|\
    export --format xlsx|export --format geojson|export --format bundle|conflicts|import later.json|import records.json --json";

/// Each place with its text, in lower case.
#[derive(Default)]
pub struct Outputs(pub Vec<(String, String)>);

impl Outputs {
    pub fn everywhere(archive: &TestArchive, server: &Server) -> Self {
        let mut all = Self::default();
        all.add_pages(server);
        for command in COMMANDS.split('|') {
            let run = archive.run(&command.split(' ').collect::<Vec<_>>(), b"");
            assert!(!run.stderr.contains("Usage:"), "{command}: {}", run.stderr);
            // An import's warnings quote the file that was given to it, and its JSON repeats them.
            let (is_import, mut said) = (command.starts_with("import"), run.stdout);
            if is_import && command.ends_with("--json") {
                let mut report: serde_json::Value = serde_json::from_slice(&said).unwrap();
                report["messages"].take();
                said = report.to_string().into_bytes();
            }
            all.add(command, &said);
            if !is_import {
                all.add(command, run.stderr.as_bytes());
            }
        }
        all.add_site(archive, &[]);
        all.add_site(archive, &["--without-quotations"]);
        all
    }

    pub fn add_site(&mut self, archive: &TestArchive, options: &[&str]) {
        archive.ok(&[&["publish", "site"], options].concat());
        self.add_folder(&archive.path("site"), "");
    }

    fn add_folder(&mut self, folder: &Path, under: &str) {
        for entry in folder.read_dir().unwrap().map(Result::unwrap) {
            let name = format!("{under}/{}", entry.file_name().display());
            if !entry.path().is_dir() {
                self.add(
                    &format!("site {name}"),
                    &std::fs::read(entry.path()).unwrap(),
                );
            } else if name != "/static" {
                self.add_folder(&entry.path(), &name);
            }
        }
    }

    fn add_pages(&mut self, server: &Server) {
        let changes = server.json("/changes.json").as_array().unwrap().len();
        let each = |address: &'static str| {
            (1..=changes).map(move |number| address.replace('@', &number.to_string()))
        };
        let mut seen: BTreeSet<String> = ADDRESSES.split_whitespace().flat_map(each).collect();
        let mut waiting = Vec::from_iter(seen.clone());
        while let Some(address) = waiting.pop() {
            let reply = server.get(&address);
            assert!(reply.status < 500, "{address}: {}", reply.body());
            self.add(
                &address,
                &[reply.header("location").as_bytes(), &reply.bytes].concat(),
            );
            if !reply.header("content-type").contains("html") || address.contains('?') {
                continue;
            }
            for link in reply.attributes("[href^='/']", "href") {
                let link = link.split('#').next().unwrap().to_owned();
                let is_slow = ["/static", "/experiments", "/api", "/land"]
                    .iter()
                    .any(|start| link.starts_with(start));
                if !is_slow && seen.insert(link.clone()) {
                    waiting.push(link);
                }
            }
        }
    }

    fn add(&mut self, place: &str, bytes: &[u8]) {
        if let Ok(mut zip) = zip::ZipArchive::new(Cursor::new(bytes)) {
            for member in 0..zip.len() {
                let mut inner = Vec::new();
                zip.by_index(member)
                    .unwrap()
                    .read_to_end(&mut inner)
                    .unwrap();
                self.add(place, &inner);
            }
        }
        let text = String::from_utf8_lossy(bytes).to_lowercase();
        self.0.push((place.to_owned(), text));
    }

    pub fn places_of(&self, word: &str) -> BTreeSet<&str> {
        let found = self.0.iter().filter(|(_, text)| text.contains(word));
        found.map(|(place, _)| place.as_str()).collect()
    }

    #[track_caller]
    pub fn assert_lack(&self, words: &[&str]) {
        let places = words.iter().map(|word| (word, self.places_of(word)));
        let leaks: Vec<_> = places.filter(|(_, places)| !places.is_empty()).collect();
        assert!(leaks.is_empty(), "{leaks:#?}");
    }
}
