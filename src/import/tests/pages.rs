use itertools::Itertools;

use super::{assert_refused, clean, warned};
use crate::record::{Point, one_line};

const PANCHI: &str = include_str!("../../../evidence/panchi.txt");
const SHER_BAKAR: &str = include_str!("../../../evidence/sher-bakar.txt");

/// Its values are full of the words that are labels.
const FIELDS: [(&str, &str); 14] = [
    ("Id", "DLP.Evidence.9001"),
    ("Type", "Rules text"),
    ("Game", "Game of Tests"),
    ("Location", "Testland"),
    ("Location", "1°30'0\"N, 2°0'0\"E"),
    ("Ruleset", "Plain Rules"),
    ("Date", "0600-01-01 - 699-12-31"),
    ("Rules", "Two rows.\nGame ends at nine.\nSpaces are round."),
    (
        "Content",
        "\"A <<pit>> is du<t>g.\"\nRules vary.\nSpaces 3 and 4 are marked.\nConfidence is low.\nSource Unknown.",
    ),
    ("Confidence", "80"),
    ("Genders", "All"),
    ("Spaces", "Inside, Private"),
    ("Ages", "Adult"),
    (
        "Source",
        "Tester, A. 1900. Game Rules. , Tester, B. 1901. Ages of Play.",
    ),
];

fn two_records(
    field: fn(&str, &str) -> String,
    between_fields: &str,
    between_records: &str,
) -> String {
    let first = FIELDS
        .iter()
        .map(|(label, value)| field(label, value))
        .join(between_fields);
    format!("{first}{between_records}{}", first.replace("9001", "9002"))
}

#[track_caller]
fn assert_reads_both(page: &str) {
    let records = clean(page);
    assert_eq!(
        records.iter().map(|record| &record.id).collect_vec(),
        ["DLP.Evidence.9001", "DLP.Evidence.9002"]
    );
    for record in records {
        assert_eq!(
            [
                &record.kind.unwrap(),
                &record.game,
                &record.ruleset.unwrap()
            ],
            ["Rules text", "Game of Tests", "Plain Rules"]
        );
        assert_eq!(
            (record.regions, record.points),
            (
                vec!["Testland".to_owned()],
                vec![Point { lat: 1.5, lon: 2.0 }]
            )
        );
        assert_eq!(record.date.unwrap().end.unwrap(), "0699-12-31");
        assert_eq!(
            [record.rules, record.content].map(|text| one_line(&text.unwrap())),
            [FIELDS[7].1, FIELDS[8].1].map(one_line)
        );
        assert_eq!(
            (
                record.confidence,
                record.spaces.len(),
                record.ages.len(),
                record.sources.len()
            ),
            (Some(80.0), 2, 1, 2)
        );
    }
}

#[test]
fn every_layout_of_a_text_page_gives_the_same_records() {
    let spaced = |label: &str, value: &str| format!("{label} {value}");
    let older =
        |label: &str, value: &str| format!("{label}: {}", value.replace("DLP.Evidence.", ""));
    for body in [
        two_records(spaced, "\n", "\n"),
        two_records(spaced, "\r\n", "\r\n\r\n"),
        two_records(spaced, " ", " "),
        two_records(older, "\n", "\n\n"),
        two_records(older, " ", "\n"),
        two_records(|label, value| format!("{label}\t{value}"), "\n", "\n"),
        two_records(|label, value| format!("{label}\t{value}"), "\t", "\n"),
        two_records(|label, value| format!("{label}\n{value}"), "\n", "\n"),
    ] {
        assert_reads_both(&format!(
            "Home\nGame Library\nEvidence in Testland\n2 pieces of evidence found.\n{body}\n"
        ));
    }
}

#[test]
fn every_markup_of_a_web_page_gives_the_same_records() {
    for body in [
        format!(
            "<table>{}</table>",
            two_records(
                |label, value| format!("<tr><td>{label}</td><td>{value}</td></tr>"),
                "",
                ""
            )
        ),
        two_records(
            |label, value| format!("<b>{label}</b>: {}", value.replace('<', "&lt;")),
            " ",
            "<hr>",
        ),
        two_records(
            |label, value| format!("{label} {}", value.replace('\n', "<br>")),
            "<br>\n",
            "<p>",
        ),
        two_records(
            |label, value| format!("<dt>{label}</dt><dd>{value}</dd>"),
            "",
            "",
        ),
    ] {
        let head = "<!DOCTYPE html><head><script>let a = 'Id DLP.Evidence.1 Type';</script></head><body><nav>Game</nav>";
        assert_reads_both(&format!(
            "{head}<h1>All&nbsp;Evidence</h1><p>2 pieces of evidence found.</p>{body}<footer>Contact</footer></body>"
        ));
    }
}

#[test]
fn the_founding_records_are_read_in_full_also_when_joined_end_to_end() {
    let records = clean(format!("{PANCHI}\n{SHER_BAKAR}"));
    assert_eq!(records, [clean(PANCHI), clean(SHER_BAKAR)].concat());
    let panchi = &records[0];
    assert_eq!(
        (panchi.game.as_str(), &panchi.points[..]),
        (
            "Panchi",
            &[Point {
                lat: 12.295811,
                lon: 76.639381
            }][..]
        )
    );
    assert_eq!(panchi.social_status, ["Elite", "Royalty"]);
    assert_eq!(panchi.sources[0].short(), "Vasantha 2006");
    assert!(panchi.sources[0].text.ends_with("e. V."));
    assert_eq!(
        records[1].date.as_ref().unwrap().to_string(),
        "October 1922"
    );
}

#[test]
fn a_record_may_lack_most_fields() {
    let records = clean(
        "Evidence for Test\n1 pieces of evidence found.\nId DLP.Evidence.1\nType Artifact\nDate\nConfidence 100",
    );
    assert_eq!(
        (
            &records[0].date,
            &records[0].content,
            records[0].sources.len()
        ),
        (&None, &None, 0)
    );
}

#[test]
fn a_cut_off_page_is_refused() {
    assert_refused(
        PANCHI.replace("1 pieces", "2,265 pieces"),
        &["line 3: The page says that it has 2265"],
    );
    for before in ["Date", "Seven cowries", "Confidence", "and Puzzles"] {
        assert_refused(&PANCHI[..PANCHI.find(before).unwrap()], &["cut off"]);
    }
    let page = "<html><body><h1>Evidence for Test</h1><table><tr><td>Id<td>DLP.Evidence.1<tr><td>Type<td>Artifact<tr><td>Confidence<td>10";
    assert_refused(page, &["cut off"]);
}

#[test]
fn a_sites_footer_is_left_out_of_the_last_source_with_a_warning() {
    let (records, warnings) = warned(format!(
        "{}\nContact us\n",
        PANCHI.trim_matches(['|', '\n'])
    ));
    assert_eq!(records, clean(PANCHI));
    assert!(warnings.contains("“Contact us” follows the last record"));
}

#[test]
fn a_record_with_no_game_or_a_repeated_id_is_refused() {
    assert_refused(
        PANCHI.replace("Evidence for Panchi", "All Evidence"),
        &["has no game"],
    );
    assert_refused(
        format!("{PANCHI}\n{PANCHI}"),
        &["is repeated: it is also at line 4"],
    );
}
