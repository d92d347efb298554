mod keys;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::rule::{Value, read_value, write_value};
use crate::text::anchor::Folded;

const PANCHI: &str = include_str!("../../evidence/rulesets/panchi.toml");
const SHER_BAKAR: &str = include_str!("../../evidence/rulesets/sher-bakar.toml");
const UNPLAYED: &str = "title = 'Stakes'\ntopic = 'end'\nwhy = 'There is no money.'\nquoted = { says = 'The loser pays', words = 'test words' }";

#[test]
fn the_described_panchi_board_gives_the_quoted_counts() {
    let ruleset = Ruleset::parse(PANCHI).unwrap();
    let counts: Vec<_> = ruleset
        .counts()
        .iter()
        .map(|count| (count.stated, count.counted))
        .collect();
    assert_eq!(counts, [(60, 60), (12, 12), (48, 48)]);
}

#[test]
fn every_anchor_of_the_founding_rulesets_is_in_its_record() {
    for (file, page) in [
        (PANCHI, include_str!("../../evidence/panchi.txt")),
        (SHER_BAKAR, include_str!("../../evidence/sher-bakar.txt")),
    ] {
        let ruleset = Ruleset::parse(file).unwrap();
        let field = |label| {
            page.lines()
                .find_map(|line| line.strip_prefix(label))
                .unwrap()
        };
        let texts = Texts {
            description: field("Rules "),
            quotation: field("Content "),
        };
        assert_eq!(authoring::lost_anchors(&ruleset, ruleset.id(), texts), []);
        let bare = Ruleset::parse(&authoring::by_position(&ruleset, ruleset.id(), texts).unwrap())
            .unwrap();
        let places = |ruleset: &Ruleset| -> Vec<_> {
            let all = ruleset
                .anchored()
                .into_iter()
                .map(|own| (Folded::new(texts.of(own.text)), own.anchors));
            all.flat_map(|(text, anchors)| {
                anchors.into_iter().map(move |anchor| anchor.locate(&text))
            })
            .collect()
        };
        assert!(bare.is_pinned() && !ruleset.is_pinned());
        assert_eq!(places(&bare), places(&ruleset));
    }
}

/// Sher Bakar's file with one passage replaced.
fn edited(old: &str, new: &str) -> String {
    assert!(SHER_BAKAR.contains(old), "{old}");
    SHER_BAKAR.replacen(old, new, 1)
}

fn ruling(file: &str, reading: Reading, rule: &str) -> (String, Basis) {
    let ruling = Ruleset::parse(file)
        .unwrap()
        .entry(rule)
        .unwrap()
        .ruling(&reading.into())
        .unwrap();
    (write_value(&ruling.value), ruling.basis)
}

#[test]
fn verdicts_follow_from_what_each_text_says() {
    let (panchi, sher_bakar) = (
        Ruleset::parse(PANCHI).unwrap(),
        Ruleset::parse(SHER_BAKAR).unwrap(),
    );
    for (ruleset, rule, verdict) in [
        (&panchi, "entry-throws", Verdict::Differs),
        (&panchi, "board", Verdict::Differs),
        (&panchi, "win", Verdict::Differs),
        (&panchi, "players", Verdict::Omitted),
        (&panchi, "loop-direction", Verdict::Assumed),
        (&sher_bakar, "first", Verdict::Unattested),
        (&sher_bakar, "chained-captures", Verdict::Unattested),
        (&sher_bakar, "second-block", Verdict::Attested),
    ] {
        assert_eq!(ruleset.entry(rule).unwrap().verdict(), verdict, "{rule}");
    }
    let reordered = Ruleset::parse(&PANCHI.replace("[1, 5, 5]", "[7, 1, 5, 5]")).unwrap();
    assert_eq!(
        reordered.entry("entry-throws").unwrap().verdict(),
        Verdict::Attested
    );
}

#[test]
fn a_reading_says_where_each_of_its_values_comes_from() {
    use {Reading::*, Text::*};
    for (file, reading, rule, value, basis) in [
        (
            PANCHI,
            Described,
            "entry-throws",
            "[1, 5, 5]",
            Basis::Stated(Description),
        ),
        (
            PANCHI,
            Quoted,
            "entry-throws",
            "[1, 5, 7]",
            Basis::Stated(Quotation),
        ),
        (PANCHI, Emended, "entry-throws", "[1, 5, 7]", Basis::Emended),
        (
            PANCHI,
            Quoted,
            "win",
            "all-home",
            Basis::Substituted(Description),
        ),
        (
            PANCHI,
            Quoted,
            "captured-piece",
            "enters-again",
            Basis::Borrowed(Description),
        ),
        (
            PANCHI,
            Described,
            "players",
            "2",
            Basis::Borrowed(Quotation),
        ),
        (
            SHER_BAKAR,
            Quoted,
            "chained-captures",
            "false",
            Basis::Silence(Quotation),
        ),
        (
            SHER_BAKAR,
            Quoted,
            "first",
            "prey",
            Basis::Borrowed(Description),
        ),
        (SHER_BAKAR, Quoted, "restacking", "true", Basis::Assumed),
    ] {
        assert_eq!(
            ruling(file, reading, rule),
            (value.to_owned(), basis),
            "{reading} {rule}"
        );
    }
    let own_silence = edited("others = [\"hunters\"]", "silent = \"hunters\"");
    assert_eq!(
        ruling(&own_silence, Quoted, "first"),
        ("hunters".to_owned(), Basis::Silence(Quotation))
    );
}

#[test]
fn a_rule_that_cannot_be_played_is_kept_with_its_verdict() {
    let file = format!("{SHER_BAKAR}\n[unplayed.stakes]\n{UNPLAYED}");
    let ruleset = Ruleset::parse(&file).unwrap();
    let entry = ruleset.entry("stakes").unwrap();
    assert_eq!(
        (entry.verdict(), entry.ruling(&Variant::default())),
        (Verdict::Omitted, None)
    );
    let is_stale = |quotation| {
        entry.is_stale(
            &Texts {
                description: "",
                quotation,
            }
            .folded(),
        )
    };
    assert!(is_stale("other words") && !is_stale("some test\n words"));
}

#[test]
fn a_text_that_nobody_examined_is_not_called_silent() {
    let ruleset = Ruleset::parse(&format!("examined = ['description']\n{SHER_BAKAR}")).unwrap();
    let chains = ruleset.entry("chained-captures").unwrap();
    let ruling = chains.ruling(&Reading::Quoted.into()).unwrap();
    assert_eq!(
        (chains.verdict(), ruling.value, ruling.basis),
        (
            Verdict::Unexamined,
            true.into(),
            Basis::Unexamined(Text::Description)
        )
    );
    assert_eq!(
        ruleset.entry("hunters").unwrap().verdict(),
        Verdict::Attested
    );
    let faults = Ruleset::parse(&format!("examined = ['quote']\n{SHER_BAKAR}")).unwrap_err();
    assert!(faults[0].message.contains("`quotation`"), "{faults:?}");
}

/// The one fault of Sher Bakar's file without some key, and the line that it points at.
fn fault_without(rule: &str, key: Option<&str>) -> (String, String) {
    let mut file: toml_edit::DocumentMut = SHER_BAKAR.parse().unwrap();
    let table = if key.is_some() {
        &mut file["rules"][rule]
    } else {
        &mut file["rules"]
    };
    table
        .as_table_mut()
        .unwrap()
        .remove(key.unwrap_or(rule))
        .unwrap();
    let file = file.to_string();
    let fault = Ruleset::parse(&file).unwrap_err().remove(0);
    assert!(fault.line > 1 && Ruleset::stored(&file).is_ok());
    (
        file.lines().nth(fault.line - 1).unwrap().to_owned(),
        fault.message,
    )
}

#[test]
fn a_missing_value_is_blamed_on_its_own_rule_and_only_in_a_new_file() {
    let (line, message) = fault_without("start-stacks", Some("quoted"));
    assert_eq!(line, "[rules.start-stacks]");
    assert!(
        message.starts_with("`start-stacks` has no `quoted` value"),
        "{message}"
    );
    assert!(
        fault_without("stacking", None)
            .1
            .starts_with("[rules.stacking] is missing")
    );
    assert!(
        fault_without("start-stacks", None)
            .1
            .contains("[rules.start-stacks]")
    );
}

/// Sher Bakar's file as if the engine had lacked this rule when it was written.
fn leaving_unplayed(rule: &str) -> String {
    let mut file: toml_edit::DocumentMut = SHER_BAKAR.parse().unwrap();
    file["rules"].as_table_mut().unwrap().remove(rule).unwrap();
    format!("{file}\n[unplayed.{rule}]\n{UNPLAYED}")
}

#[test]
fn a_file_that_is_older_than_a_rule_still_leaves_it_unplayed() {
    for rule in ["chained-captures", "forced-capture"] {
        let ruleset = Ruleset::parse(&leaving_unplayed(rule)).unwrap();
        let entries = ruleset.entries().iter().filter(|entry| entry.name == rule);
        assert_eq!(
            Vec::from_iter(entries.map(|entry| entry.rule.is_some())),
            [false]
        );
        let refusal = ruleset
            .variant(None, &[format!("{rule}=true")])
            .unwrap_err();
        assert!(refusal.to_string().contains("unplayed"), "{refusal}");
    }
}

#[test]
fn a_rule_is_not_left_unplayed_if_play_needs_it_or_the_file_also_plays_it() {
    for (file, message) in [
        (leaving_unplayed("step"), "needs [rules.step]"),
        (
            format!("{SHER_BAKAR}\n[unplayed.hop-back]\n{UNPLAYED}"),
            "under [rules] too",
        ),
    ] {
        let faults = Ruleset::parse(&file).unwrap_err();
        assert!(faults[0].message.contains(message), "{faults:?}");
    }
}

#[test]
fn a_fault_points_at_its_line_and_says_what_to_do() {
    for (old, new, message) in [
        (
            "[rules.hop-back]",
            "[rules.hopback]",
            "did you mean `hop-back`?",
        ),
        (
            "described = { value = \"prey\"",
            "described = { value = \"pray\"",
            "did you mean `prey`?",
        ),
        (
            "quoted = { value = 2,",
            "qouted = { value = 2,",
            "did you mean `quoted`?",
        ),
        (
            "family = \"hunt\"",
            "family = \"hunts\"",
            "did you mean `hunt`?",
        ),
        (
            "{ value = 2, words = \"two tiger pieces\" }",
            "{ value = 2 }",
            "give the `words` of the description",
        ),
        (
            "{ value = 2, words = \"two tiger pieces\" }",
            "{ value = 2, at = \"3-9\" }",
            "[fingerprints]",
        ),
        (
            "{ value = 2, words",
            "{ value = \"two\", words",
            "a whole number",
        ),
        (
            "game = \"Sher Bakar\"",
            "game = Sher Bakar",
            "not valid TOML",
        ),
    ] {
        let faults = Ruleset::parse(&edited(old, new)).unwrap_err();
        let line = SHER_BAKAR[..SHER_BAKAR.find(old).unwrap()]
            .matches('\n')
            .count()
            + 1;
        assert!(
            faults
                .iter()
                .any(|fault| fault.line == line && fault.message.contains(message)),
            "{new}: {faults:?}"
        );
    }
}

#[test]
fn a_set_up_that_cannot_be_played_is_a_fault() {
    let faults = Ruleset::parse(&edited("[\"c1\", \"c5\"]", "[\"c1\", \"c9\"]")).unwrap_err();
    assert!(faults[0].message.contains("no point \"c9\""), "{faults:?}");
}

#[test]
fn line_ends_and_a_byte_order_mark_do_not_change_the_revision() {
    let revision = |text: &str| Ruleset::parse(text).unwrap().revision().to_owned();
    assert_eq!(
        revision(&format!("\u{feff}{}", PANCHI.replace('\n', "\r\n"))),
        revision(PANCHI)
    );
    assert_ne!(revision(&format!("{PANCHI}# A remark.")), revision(PANCHI));
}

#[test]
fn a_mend_in_one_familys_engine_leaves_the_addresses_of_the_others_alone() {
    use crate::play::address::Link;
    let mut mended = Ruleset::parse(include_str!("../../tests/rulesets/tic-tac-toe.toml")).unwrap();
    mended.family = Box::leak(Box::new(Family {
        version: 2,
        book: std::sync::LazyLock::new(|| {
            crate::game::rulebook(include_str!("../../rules/alignment.toml"), &[])
        }),
        ..*mended.family
    }));
    let own = Link::start(&mended, Variant::default()).query(&[]);
    assert!(own.contains("engine=2") && Link::read(&own, &mended).is_ok());
    assert!(Link::read("engine=1", &mended).is_err());
    assert!(Link::read("engine=1", &Ruleset::parse(PANCHI).unwrap()).is_ok());
}

#[test]
fn a_value_reads_back_as_it_was_written() {
    for value in [
        "next-turn".into(),
        "true".into(),
        Value::from(true),
        7.into(),
        read_value("[['a1'], { cowries = 7 }]"),
    ] {
        assert_eq!(read_value(&write_value(&value)), value);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_change_to_a_value_gives_a_ruleset_or_located_faults(
        file in prop::sample::select(vec![PANCHI, SHER_BAKAR]),
        place: prop::sample::Index,
        value in "-?[0-9]{1,20}|true|\\[([0-9]{1,3},){0,9}\\]|\\[('[a-k][0-9]',){0,5}\\]|'\\PC{0,5}'|\\{\\}|nan",
    ) {
        let starts: Vec<usize> = file.match_indices("value = ").map(|(start, key)| start + key.len()).collect();
        let start = *place.get(&starts);
        let length = [", words", ", says", ", why", ", others", "\n"].iter().filter_map(|end| file[start..].find(end)).min().unwrap();
        if let Err(faults) = Ruleset::parse(&format!("{}{value}{}", &file[..start], &file[start + length..])) {
            prop_assert!(!faults.is_empty() && faults.iter().all(|fault| fault.line <= file.lines().count()));
        }
    }
}
