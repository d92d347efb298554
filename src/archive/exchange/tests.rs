//! Two people work at random and send bundles that cross, come twice, come late, or are taken back.

use std::collections::BTreeMap;

use itertools::Itertools;
use proptest::prelude::*;
use serde_json::json;

use crate::archive::catalogue::{Facet, Query};
use crate::archive::comparisons::Ruling;
use crate::archive::importing::{Delivery, Input, Preference, Report};
use crate::archive::{Archive, Attachment, Error, Result, Signature, Start};
use crate::compare::{About, Decision, Reviewable, Subject, Verdict, Words};
use crate::export::Format;
use crate::record::{Field, seeded};
use crate::text::Span;

const IDS: [&str; 2] = ["T.1", "T.2"];
const RULESET: &str = include_str!("../../../tests/rulesets/tic-tac-toe.toml");
const PICTURE: &[u8] = include_bytes!("../../../tests/compatibility/0.1.0/figure.png");

struct Person {
    name: &'static str,
    archive: Archive,
    /// The change at which they last sent something.
    sent: i32,
    /// Bundles on their way here. One stays after it has come, and may come again.
    post: Vec<Vec<u8>>,
    /// The reasons for what they did to one thing at a time.
    reasons: Vec<String>,
    acts: usize,
    _folder: tempfile::TempDir,
}

/// What is shown of each part of each thing.
type View = BTreeMap<(String, String), String>;

fn dump(edition: usize) -> Vec<u8> {
    let records = [("T.1", "Test game"), ("T.2", "Test Game B")].map(|(id, game)| {
        json!({
            "id": id, "game": game, "location": "Testland", "date": format!("190{edition}"),
            "rules": "Two rows of six holes. Sowing is clockwise.",
            "content": "\"Twelve holes, in two rows.\" Tester 1900: 1.",
            "sources": [{"text": "Tester, A. 1900. Tests.", "url": "https://games.example/a"}],
        })
    });
    json!(records).to_string().into_bytes()
}

impl Person {
    fn new(name: &'static str, edition: Option<usize>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let archive = Archive::create(&folder.path().join("a.db"), Start::Empty);
        let mut person = Self {
            name,
            archive: archive.unwrap().unwrap(),
            sent: 1,
            post: Vec::new(),
            reasons: Vec::new(),
            acts: 0,
            _folder: folder,
        };
        if let Some(edition) = edition {
            person.import("dump.json", &dump(edition)).unwrap();
        }
        person
    }

    fn why(&mut self) -> String {
        self.acts += 1;
        format!("Reason {} of {}", self.acts, self.name)
    }

    fn signature(&mut self) -> Signature {
        Signature::new(self.name, &self.why()).unwrap()
    }

    fn import(&mut self, name: &str, bytes: &[u8]) -> Result<Report> {
        let (name, bytes) = (name.to_owned(), bytes.to_vec());
        let delivery = Delivery::read(vec![Input { name, bytes }], Default::default());
        assert!(!delivery.is_refused(), "{:?}", delivery.messages());
        let (preference, signature) = (Preference::default(), self.signature());
        let preview = self.archive.preview(&delivery, &preference)?;
        let report = (self.archive).import(&delivery, &preference, &signature, None, &|_, _| ())?;
        assert_eq!(preview.summary(), report.summary());
        Ok(report)
    }

    fn bundle(&self, query: &str, since: Option<i32>) -> Vec<u8> {
        let export = self.archive.prepare_export(&Query::parse(query).unwrap());
        let (export, mut bytes) = (self.archive.only_since(export.unwrap(), since), Vec::new());
        (self
            .archive
            .export(&export.unwrap(), Format::Bundle, &mut bytes))
        .unwrap();
        bytes
    }

    fn news(&mut self) -> Vec<u8> {
        let bundle = self.bundle("", Some(self.sent));
        self.sent = self.archive.latest_change().unwrap().id;
        bundle
    }

    fn receive(&mut self, bundle: &[u8]) -> Report {
        self.import("bundle.zip", bundle).unwrap()
    }

    fn act(&mut self, kind: u8, one: usize, other: usize) -> Result<()> {
        let (id, why) = (IDS[one % 2], self.why());
        let (archive, signature) = (&self.archive, Signature::new(self.name, &why)?);
        let correct = |field, text: String| {
            (archive.correct(id, &[(field, text)].into(), &signature, None, false)).map(drop)
        };
        let before = archive.latest_change()?.id;
        match kind {
            0 | 1 => correct(Field::Date, format!("190{}", other % 4)),
            2 => correct(Field::Extra("Shelf".into()), "x".repeat(other % 3)),
            3 => correct(
                Field::Rules,
                format!("Two rows of six holes. Rule {other}."),
            ),
            4 => correct(
                Field::Content,
                format!("\"Twelve holes.\" Tester 1900: {other}."),
            ),
            5 => correct(
                Field::Source,
                format!("Other, B. 190{other}. More.\nTester, A. 1900. Tests."),
            ),
            6 if other < 2 => archive.withdraw(id, &signature, None).map(drop),
            6 => archive.restore(id, &signature, None).map(drop),
            7 | 8 => {
                let texts = Reviewable::of(&archive.record(id)?.record);
                let ruling = Ruling {
                    subject: Subject::clause(Words::at(&texts.rules, Span::new(0, 22))),
                    finding: None,
                    verdict: Decision::OnClause(Verdict::Attested),
                    support: vec![Span::new(1, 13)],
                    by: self.name.into(),
                    reason: why.clone(),
                };
                archive.review(id, &texts.fingerprint(About::Clause), ruling)
            }
            9 => {
                let reviews = archive.edition(id)?.comparison.reviews;
                let own = reviews.iter().rfind(|own| own.is_by(self.name));
                archive.end_review(id, own.map_or(0, |own| own.number), self.name, &why)
            }
            10 => {
                let attachment = Attachment {
                    bytes: PICTURE,
                    caption: ["Board", "Pieces"][other % 2],
                    credit: ["Tester A", "Tester B"][other / 2 % 2],
                };
                archive.attach(id, &attachment, &signature).map(drop)
            }
            11 => {
                let number = archive.figures(id)?.first().map_or(0, |own| own.id);
                archive.detach(number, &signature, false).map(drop)
            }
            12 => {
                let target = [Some("12.5, 76.25"), Some("Karnataka"), None][other % 3];
                archive.place("Testland", target, &signature).map(drop)
            }
            13 => (archive.join(Facet::Game, ["Test Game B", "Test game"], &signature)).map(drop),
            15 if other == 0 => archive
                .withdraw_ruleset("tic-tac-toe", &signature)
                .map(drop),
            15 if other == 1 => archive.restore_ruleset("tic-tac-toe", &signature).map(drop),
            14 | 15 => {
                let file = format!("# Edition {}\r\n{RULESET}", other % 3);
                return self.import("rules.toml", file.as_bytes()).map(drop);
            }
            16 => return self.import("dump.json", &dump(other % 2)).map(drop),
            17 => {
                let key = archive.conflicts()?.into_iter().next().map(|own| own.key);
                (archive.settle(&key.unwrap_or_default(), other < 2, &signature)).map(drop)
            }
            _ => {
                let mut changes = archive.changes()?;
                changes.retain(|own| own.id > 2 && !own.summary.contains("bundle.zip"));
                let number = changes.get(other).map_or(0, |own| own.id);
                return archive.undo(number, &signature).map(drop);
            }
        }?;
        if self.archive.latest_change()?.id > before {
            self.reasons.push(why);
        }
        Ok(())
    }

    fn view(&self) -> View {
        let (archive, mut view) = (&self.archive, View::new());
        let mut see = |id: &str, part: &str, text| view.insert((id.into(), part.into()), text);
        for id in IDS {
            let Ok(revision) = archive.record(id) else {
                continue;
            };
            for (field, text) in revision.record.fields() {
                see(id, field.name(), text);
            }
            let figures = archive.figures(id).unwrap().into_iter();
            let mut figures = figures.map(|own| own.caption + &own.credit).sorted();
            see(id, "figure", figures.join(", "));
            let reviews = archive.edition(id).unwrap().comparison.reviews;
            let said = |own: &crate::compare::Review| format!("{} {}", own.summary(), own.status);
            see(id, "reviews", reviews.iter().map(said).sorted().join(", "));
        }
        let is_listed = !archive.rulesets().unwrap().is_empty();
        let ruleset = is_listed.then(|| archive.ruleset("tic-tac-toe", None).unwrap().unwrap());
        let text = ruleset.map(|own| own.text().to_owned());
        see("tic-tac-toe", "file", text.unwrap_or_default());
        let catalogue = archive.catalogue().unwrap();
        for own in catalogue.region_names() {
            see(&own.name, "place", format!("{:?}", own.middle));
        }
        for own in catalogue.spellings(Facet::Game) {
            see(&own.value.text, "name", own.name.text.clone());
        }
        view
    }

    fn settle_all(&mut self, takes: bool) {
        for _ in 0..50 {
            let Some(conflict) = self.archive.conflicts().unwrap().pop() else {
                return;
            };
            assert!(conflict.theirs.by.is_some() && conflict.ours.text != conflict.theirs.text);
            let (takes, signature) = (takes && conflict.can_be_taken, self.signature());
            (self.archive.settle(&conflict.key, takes, &signature)).unwrap();
        }
        panic!("a conflict came back after it was settled");
    }
}

fn exchange([one, other]: &mut [Person; 2]) {
    let both = [one.news(), other.news()];
    one.receive(&both[1]);
    other.receive(&both[0]);
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 150, ..seeded::cases(8) })]

    #[test]
    fn two_archives_end_the_same_however_their_bundles_travel(
        second_starts in proptest::option::weighted(0.7, 0..2_usize),
        steps in proptest::collection::vec((any::<bool>(), 0..31_u8, 0..2_usize, 0..4_usize), 10..45),
        takes in any::<bool>(),
    ) {
        let mut people = [Person::new("Tester A", Some(0)), Person::new("Tester B", second_starts)];
        for (is_second, kind, one, other) in steps {
            let [first, second] = &mut people;
            let (own, partner) = if is_second { (second, first) } else { (first, second) };
            let waiting = own.post.iter().rev().cycle().nth(other * one).cloned();
            match (kind, waiting) {
                (0..22, _) => match own.act(kind, one, other) {
                    Ok(()) | Err(Error::Invalid(_) | Error::NotFound(_) | Error::Gone { .. } | Error::Outdated(_)) => {}
                    Err(error) => panic!("{error}"),
                },
                (22 | 23, _) => partner.post.push(own.news()),
                (24, _) => partner.post.push(own.bundle(&format!("id={}", IDS[one]), None)),
                (25, Some(bundle)) => {
                    let before = own.view();
                    if let Some(change) = own.receive(&bundle).change {
                        let signature = own.signature();
                        own.archive.undo(change, &signature).unwrap();
                    }
                    prop_assert_eq!(own.view(), before, "undoing an import puts all back");
                }
                (26..29, Some(bundle)) => drop(own.receive(&bundle)),
                _ => {
                    let bundle = partner.news();
                    own.receive(&bundle);
                    own.post.push(bundle);
                }
            }
        }

        // The bundles of changes are enough, whenever they come.
        // A record that one restores brings the other's edits only in the next round.
        for at in [0, 1, 0, 1] {
            let news = people[1 - at].news();
            let post = std::mem::take(&mut people[at].post);
            post.iter().chain([&news]).rev().for_each(|bundle| drop(people[at].receive(bundle)));
        }
        if people.iter().all(|own| own.archive.conflicts().unwrap().is_empty()) {
            prop_assert_eq!(people[0].view(), people[1].view(), "no difference goes unreported");
        }
        for at in [0, 1, 0] {
            people[at].settle_all(takes);
            exchange(&mut people);
        }
        exchange(&mut people);
        prop_assert_eq!(people[0].view(), people[1].view());
        for at in 0..2 {
            let echo = people[1 - at].bundle("", None);
            let report = people[at].receive(&echo);
            prop_assert!(report.change.is_none() && report.conflicts.is_empty(), "{report:?}");

            let (own, partner) = (&people[at].archive, &people[1 - at]);
            prop_assert_eq!(own.verify(&|_, _| ()).unwrap().faults, [""; 0]);
            let undone = own.undone_changes().unwrap();
            let log = own.changes().unwrap();
            for why in &partner.reasons {
                let told = log.iter().filter(|it| it.why.as_ref() == Some(why)).collect_vec();
                prop_assert!(told.iter().all(|it| it.by.as_deref() == Some(partner.name)));
                let standing = told.iter().filter(|it| !undone.contains_key(&it.id));
                prop_assert!(standing.count() <= 1, "{why} was applied twice");
            }
        }
    }
}
