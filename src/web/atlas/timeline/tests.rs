use itertools::Itertools;
use proptest::prelude::*;

use super::{Axis, in_words};

#[test]
fn ticks_fall_on_round_years_in_both_eras_and_there_is_no_year_0() {
    let names = Axis::over((-3099, 2019), 32)
        .ticks(6)
        .map(|(_, name)| name)
        .collect_vec();
    assert_eq!(
        names,
        ["3000 BCE", "2000 BCE", "1000 BCE", "1 CE", "1000", "2000"]
    );
}

#[test]
fn periods_are_cut_as_centuries_are() {
    let periods = Axis::over((-149, 150), 4)
        .periods()
        .into_iter()
        .map(in_words)
        .collect_vec();
    assert_eq!(periods, ["200–101 BCE", "100–1 BCE", "1–99", "100–199"]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(6), ..ProptestConfig::default() })]

    #[test]
    fn a_few_periods_cover_any_years_without_a_gap(first in prop_oneof![-20..20, -999_998..999_999], length in prop_oneof![0..40, 0..999_999]) {
        let axis = Axis::over((first, first + length), 32);
        let periods = axis.periods();
        prop_assert!(periods.len() <= 34 && axis.ticks(6).count() >= 2);
        prop_assert!(periods[0].0 <= first && first + length <= periods[periods.len() - 1].1);
        prop_assert!(periods.iter().tuple_windows().all(|(before, after)| before.0 <= before.1 && before.1 + 1 == after.0));
    }
}
