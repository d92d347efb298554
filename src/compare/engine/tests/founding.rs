use super::{findings, record};
use crate::claim::Claim;
use crate::compare::{Clause, FindingKind, Suggestion, Verdict, suggest, suggested_claims};
use crate::record::{Field, Record};
use crate::ruleset::Text;

const PANCHI: &str = include_str!("../../../../evidence/panchi.txt");
const SHER_BAKAR: &str = include_str!("../../../../evidence/sher-bakar.txt");

fn founding(page: &str) -> Record {
    let line = |label| {
        page.lines()
            .find_map(|line| line.strip_prefix(label))
            .unwrap()
    };
    record(&[
        (Field::Rules, line("Rules ")),
        (Field::Content, line("Content ")),
        (Field::Source, line("Source ")),
    ])
}

fn clause(page: &str, words: &str) -> Clause {
    let record = founding(page);
    let rules = record.rules.as_deref().unwrap();
    suggest(&record)
        .clauses
        .into_iter()
        .find(|clause| clause.span.of(rules).contains(words))
        .unwrap()
}

fn messages(suggestion: &Suggestion, kind: FindingKind) -> Vec<&str> {
    findings(suggestion, kind)
        .iter()
        .map(|finding| finding.message.as_str())
        .collect()
}

#[test]
fn panchi_differs_on_its_entry_throws_and_its_square_and_on_nothing_else() {
    let suggestion = suggest(&founding(PANCHI));
    let mut found = messages(&suggestion, FindingKind::Differs);
    found.sort_unstable();
    assert_eq!(
        found,
        [
            "“1, 5, or 5” in the description, “1, 5, or 7” in the quotation.",
            "“eleven squares per side” in the description, “5x5” in the quotation.",
        ]
    );
    assert_eq!(clause(PANCHI, "another throw").verdict, Verdict::Attested);
}

#[test]
fn panchi_misspells_its_author() {
    assert_eq!(
        messages(&suggest(&founding(PANCHI)), FindingKind::Citation),
        [
            "The citation is “Vasanth 2006”, but the source is “Vasantha 2006”: the name is spelt differently."
        ]
    );
}

#[test]
fn sher_bakar_cites_another_year() {
    assert_eq!(
        messages(&suggest(&founding(SHER_BAKAR)), FindingKind::Citation),
        ["The citation is “Das-Gupta 1923a”, but the source is “Gupta 1926a”: the years differ."]
    );
}

#[test]
fn sher_bakar_has_no_support_for_its_first_move_and_rests_on_a_figure() {
    assert_eq!(
        clause(SHER_BAKAR, "goats move first").verdict,
        Verdict::Unattested
    );
    assert_ne!(
        clause(SHER_BAKAR, "Multiple captures").verdict,
        Verdict::Attested
    );
    let suggestion = suggest(&founding(SHER_BAKAR));
    assert!(messages(&suggestion, FindingKind::Pointer)[0].contains("“figure 4”"));
    assert_eq!(messages(&suggestion, FindingKind::Differs), [""; 0]);
}

#[test]
fn the_founding_records_claim_their_pieces_and_dice_in_both_texts() {
    let values = |page, rule| {
        let claims = suggested_claims(&founding(page), None);
        Text::BOTH.map(|text| claims.on(rule, text).map(Claim::typed).collect::<String>())
    };
    assert_eq!(values(SHER_BAKAR, "hunters")[0], "2");
    assert_eq!(values(SHER_BAKAR, "prey")[0], "19");
    assert_eq!(values(PANCHI, "pieces"), ["5", "5"]);
    assert_eq!(values(PANCHI, "dice"), ["{ cowries = 7 }"; 2]);
}
