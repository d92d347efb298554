use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::compare::across_sources::{AcrossSources, Row};
use crate::game::{Family, rulebook};
use crate::record::Record;
use crate::ruleset::authoring::reference;

fn described(description: &str, family: Option<&'static str>) -> Claims {
    read(
        Texts {
            description,
            quotation: "",
        },
        &[],
        family,
    )
}

/// `rule=value`, or `rule~what it says`.
fn brief(claims: &Claims) -> String {
    let brief = |claim: &Claim| match claim.value {
        Some(_) => format!("{}={}", claim.rule, claim.typed()),
        None => format!("{}~{}", claim.rule, claim.says),
    };
    claims.standing.iter().map(brief).join("; ")
}

#[test]
fn every_wording_reads_its_own_example() {
    let mut unread = Vec::new();
    for name in family::rulebooks()
        .map(|(name, _)| Some(name))
        .chain([None])
    {
        for (rule, wordings) in &family::reader(name).rules {
            for wording in wordings {
                let example = &wording.declared.example;
                let text = ENGLISH.sentences(example, &[Span::whole(example)]);
                let is_found = described(example, name)
                    .on(rule.name, Text::Description)
                    .next()
                    .is_some();
                let must_claim = name.is_some() && !rule.leftover;
                if wording.find(&text).is_empty() || must_claim && !is_found {
                    unread.push(format!("{name:?} {}: {example}", rule.name));
                }
            }
        }
    }
    assert!(unread.is_empty(), "{}", unread.join("\n"));
}

#[test]
fn texts_are_read_as_the_cases_say() {
    let mut wrong = Vec::new();
    for case in include_str!("cases.txt").split("\n\n") {
        let lines = case.lines().filter(|line| !line.starts_with('#'));
        for (text, expected) in lines.tuples() {
            let claims = described(text, None);
            let found = format!(
                "  {}: {}",
                claims.family.unwrap_or("unknown"),
                brief(&claims)
            );
            if found.trim_end() != expected {
                wrong.push(format!("{text}\n{found}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_quotation_that_says_two_things_gives_no_claim() {
    let quoted = |quotation| {
        let texts = Texts {
            description: "",
            quotation,
        };
        brief(&read(texts, &[Span::whole(quotation)], Some("sowing")))
    };
    assert_eq!(quoted("We put five beans in each cup."), "counters=5");
    assert_eq!(
        quoted("We put five beans in each cup. Our cousins have six beans in each cup."),
        ""
    );
}

const BELL: &str = r#"
[rules.bell]
title = "The bell"
topic = "end"
help = "When the test bell is rung."
silent = "never"
takes.choice = { never = "No bell is rung", last = "A bell ends the game" }

[[rules.bell.wordings]]
value = "last"
words = ["bell .. <ending>", "<ending> .. bell"]
example = "The game ends with a bell."
"#;

#[test]
fn one_declaration_reaches_the_reference_the_checker_the_reader_and_the_table() {
    static WITH_BELL: Family = Family {
        book: std::sync::LazyLock::new(|| {
            rulebook(
                &format!("{}{BELL}", include_str!("../../../rules/alignment.toml")),
                &[],
            )
        }),
        name: "alignment",
        version: 1,
        build: |settings| {
            // The one piece of engine code.
            settings.is("bell", "last")?;
            (Family::named("alignment").unwrap().build)(settings)
        },
    };
    assert!(reference(&WITH_BELL).contains("- `\"last\"`: A bell ends the game."));

    let check = |value| {
        let file = include_str!("../../../tests/rulesets/tic-tac-toe.toml");
        crate::ruleset::Ruleset::parse_among(
            &format!("{file}[rules.bell]\ndescribed.value = '{value}'"),
            &[&WITH_BELL],
        )
    };
    assert_eq!(
        check("last").unwrap().entry("bell").unwrap().title,
        "The bell"
    );
    assert!(
        check("lats").unwrap_err()[0]
            .to_string()
            .contains("did you mean `last`?")
    );

    let text = "Play finishes at a bell.";
    let sentences = ENGLISH.sentences(text, &[Span::whole(text)]);
    let claims = Claims::new(
        None,
        Reader::new(&WITH_BELL)
            .unwrap()
            .claims(&sentences, Text::Description),
    );
    assert_eq!(brief(&claims), "bell=last");

    let table = AcrossSources::of(vec![Row::new(&Record::default(), claims, Vec::new())]);
    assert_eq!(table.columns[0].title, "The bell");
    assert_eq!(
        table.rows[0].cells[0].said().unwrap().label,
        "A bell ends the game"
    );
}

#[test]
fn a_faulty_wording_does_not_load() {
    for (right, wrong, blamed) in [
        ("value = \"last\"", "value = \"lats\"", "lats"),
        ("<ending> ..", "<endnig> ..", "endnig"),
        ("\"bell ..", "\"(bell ..", "brackets"),
        ("\"bell ..", "\"bell-pull ..", "bell-pull"),
    ] {
        let fault = Reader::new(&rulebook(&BELL.replace(right, wrong), &[]))
            .err()
            .unwrap();
        assert!(
            fault.starts_with("[rules.bell]") && fault.contains(blamed),
            "{fault}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(11), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_claims_words_lie_in_its_sentence(
        text in "((4294967295|0|3|x|×|-|, |; |\\. | \\(|\\) |é|'s|n't| sow | board| squares |marked |perhaps | not |pieces per player| wins) ?){0,40}",
    ) {
        for claim in described(&text, None).standing {
            prop_assert_eq!(claim.in_sentence()[1], &claim.words[0].text);
            prop_assert!(!claim.says.is_empty());
        }
    }
}
