//! Settings and awkward inputs for property tests, the same on every run.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::record::{Field, Fields};

/// `PROPTEST_CASES` asks for a longer run.
pub fn cases(cases: u32) -> Config {
    let cases = std::env::var("PROPTEST_CASES")
        .ok()
        .and_then(|cases| cases.parse().ok())
        .unwrap_or(cases);
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Pieces that mean something to a parser or a file format, among any other characters.
pub fn text() -> impl Strategy<Value = String> {
    const PIECES: &str = "1922¦-¦ - ¦01¦13¦/¦BCE¦c. ¦5th century¦12°¦17'¦44.9\"¦N¦E¦12.5¦,¦, ¦ , ¦;¦|¦\n¦\r\n¦\t¦ ¦\"¦'¦=¦@¦\\¦{¦}¦%¦(¦)¦.¦. ¦\
        <b>¦&amp;¦_x000D_¦none¦adult¦Tester, A. ¦ and ¦ (ed.) ¦In ¦Place: Press.¦4(2): 1-9.¦e\u{301}¦六博¦\u{a0}¦\0¦\u{feff}¦Id ¦Rules ¦id¦extra:¦latitude";
    let piece =
        proptest::sample::select(PIECES.split('¦').collect::<Vec<_>>()).prop_map(str::to_owned);
    proptest::collection::vec(
        prop_oneof![8 => piece, 1 => any::<char>().prop_map(String::from)],
        0..8,
    )
    .prop_map(|pieces| pieces.concat())
}

pub fn fields() -> impl Strategy<Value = Fields> {
    let field = prop_oneof![6 => proptest::sample::select(Field::KNOWN.to_vec()), 1 => text().prop_map(Field::Extra)];
    proptest::collection::btree_map(field, text(), 0..20)
}
