use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::game::FAMILIES;
use crate::rule::write_value;
use crate::ruleset::authoring::lost_anchors;
use crate::ruleset::{Entry, Reading};

fn drafted(description: &str, quotation: &str, family: Option<&'static Family>) -> Option<Draft> {
    let texts = Texts {
        description,
        quotation,
    };
    let subject = Subject {
        evidence: "T.1",
        id: None,
        game: "Test",
        quoted: &[Span::whole(quotation)],
        texts,
    };
    let draft = Draft::of(&subject, family)?;
    assert_eq!(lost_anchors(&draft.ruleset, "T.1", texts), []);
    Some(draft)
}

/// The sign of a rule's ground in `cases.txt`, and its value.
fn brief(entry: &Entry) -> String {
    let sign = match (&entry.described, entry.notes.is_empty()) {
        (Some(_), _) => "=",
        (None, false) => "~",
        (None, true) => "?",
    };
    let value = entry.ruling(&Variant::default()).unwrap().value;
    format!("  {} {sign} {}", entry.name, write_value(&value))
}

#[test]
fn texts_are_drafted_as_the_cases_say() {
    let mut wrong = Vec::new();
    for case in include_str!("cases.txt").split("\n\n") {
        let mut lines = case.lines().filter(|line| !line.starts_with('#'));
        let Some(text) = lines.next() else { continue };
        let ruleset = drafted(text, "", None).expect(text).ruleset;
        let mut found = ruleset.entries().iter().map(brief).collect_vec();
        found.push(format!("  {}", ruleset.family_name()));
        let missing = lines.filter(|line| !found.iter().any(|own| own.starts_with(line)));
        wrong.extend(missing.map(|line| format!("{text}\nlacks{line}\n{}", found.join("\n"))));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn every_cue_that_is_declared_is_asked_for_and_no_other() {
    let cues: toml::Table = include_str!("../../../rules/drafts.toml").parse().unwrap();
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/claim/draft");
    let files = std::fs::read_dir(folder)
        .unwrap()
        .map(|file| file.unwrap().path());
    let code = files
        .map(|path| std::fs::read_to_string(path).unwrap())
        .join("");
    let unused = cues
        .keys()
        .filter(|cue| !code.contains(&format!("\"{cue}\"")));
    assert_eq!(unused.map(String::as_str).join(" "), "");
    let asked = regex::Regex::new(r#"prose\s*\.(?:find|has|all|beside)\((?:[&\w.]+, )?"([\w-]+)""#);
    for cue in asked.unwrap().captures_iter(&code) {
        assert!(cues.contains_key(&cue[1]), "{}", &cue[1]);
    }
}

#[test]
fn a_text_without_rules_has_no_draft_but_in_a_family_that_is_named() {
    for text in ["", "A mock slab with 3x10 squares."] {
        assert!(drafted(text, "", None).is_none());
    }
    for family in FAMILIES {
        let draft = drafted("Nothing to see.", "", Some(family)).expect(family.name);
        assert!(draft.ruleset.is_draft() && draft.uncovered.len() == 1);
        assert!(
            draft
                .ruleset
                .entries()
                .iter()
                .all(|own| own.assumed.is_some())
        );
    }
}

#[test]
fn a_quotation_is_played_with_its_own_numbers_or_says_that_it_is_not() {
    let quotation = "One player has a tiger, and the other twenty-four goats.";
    let prey = |description| {
        let ruleset = drafted(description, quotation, Family::named("hunt"))
            .unwrap()
            .ruleset;
        let entry = ruleset.entry("prey").unwrap();
        let played = entry.ruling(&Reading::Quoted.into()).unwrap().value;
        (
            played.as_integer().unwrap(),
            entry.quoted.as_ref().unwrap().unplayable.is_some(),
        )
    };
    assert_eq!(
        prey("7x7 lines. Testers take turns placing a tiger and 20 goats."),
        (24, false)
    );
    assert_eq!(
        prey("7x7 lines. A tiger meets 20 goats, which begin at one end."),
        (20, true)
    );
}

#[test]
fn words_that_no_rule_rests_on_are_told_apart_within_a_sentence() {
    let description = "2x6 board. Testers sow clockwise, but never on a Monday. Tea is served.";
    let draft = drafted(description, "", None).unwrap();
    let texts = Texts {
        description,
        quotation: "",
    };
    let coverage = Coverage::of_draft(&draft.ruleset, texts, Text::Description);
    let left = coverage.partly.concat().into_iter().filter(|run| run.1);
    assert_eq!(
        left.map(|run| coverage.words(&run.0)).collect_vec(),
        [", but never on a Monday."]
    );
    assert_eq!(
        coverage
            .uncovered
            .iter()
            .map(|own| coverage.words(own))
            .collect_vec(),
        ["Tea is served."]
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_case_with_other_numbers_has_a_draft_in_any_family(
        case: prop::sample::Index,
        family: prop::sample::Index,
        numbers in prop::collection::vec(prop::sample::select(vec![0_u64, 1, 2, 3, 5, 27, 100, 256, 4_294_967_295]), 12),
    ) {
        let texts = include_str!("cases.txt").lines().filter(|line| !line.starts_with(['#', ' ']) && !line.is_empty());
        let (mut numbers, digits) = (numbers.iter().cycle(), regex::Regex::new("[0-9]+").unwrap());
        let texts = texts.collect_vec();
        let text = digits.replace_all(texts[case.index(texts.len())], |_: &regex::Captures| numbers.next().unwrap().to_string()).into_owned();
        drafted(&text, "", None);
        prop_assert!(drafted(&text, "", Some(FAMILIES[family.index(FAMILIES.len())])).is_some(), "{text}");
    }
}
