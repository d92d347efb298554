use proptest::prelude::*;

use crate::record::{Date, DayOrder, Moment};

/// “text | start | end | as shown”.
const UNDERSTOOD: &str = "
2435-01-01BCE - 0525-01-01BCE | -2434-01-01 | -0524-01-01 | 2435–525 BCE
2435-01-01 BC - 525-12-31 B.C. | -2434-01-01 | -0524-12-31 | 2435–525 BCE
2435-525 BCE | -2434 | -0524 | 2435–525 BCE
2435–525 BCE | -2434 | -0524 | 2435–525 BCE
1794-01-01 - 1868-12-31 | 1794-01-01 | 1868-12-31 | 1794–1868
1794-01-01-1868-12-31 | 1794-01-01 | 1868-12-31 | 1794–1868
1794-01-01/1868-12-31 | 1794-01-01 | 1868-12-31 | 1794–1868
1922-10-01 - 1922-10-31 | 1922-10-01 | 1922-10-31 | October 1922
1922-10-05 to 1922-11-02 | 1922-10-05 | 1922-11-02 | 5 October 1922 – 2 November 1922
600-01-01 - 699-12-31 | 0600-01-01 | 0699-12-31 | 600–699 CE
38-01-01 - 104-12-31 | 0038-01-01 | 0104-12-31 | 38–104 CE
79 | 0079 | 0079 | 79 CE
AD 79 | 0079 | 0079 | 79 CE
0079-08-24CE | 0079-08-24 | 0079-08-24 | 24 August 79 CE
1 BCE | 0000 | 0000 | 1 BCE
c. 1850 | 1850~ | 1850~ | c. 1850
ca. 500 BC | -0499~ | -0499~ | c. 500 BCE
1850? | 1850? | 1850? | 1850?
1850-60 | 1850 | 1860 | 1850–1860
1850-1860 | 1850 | 1860 | 1850–1860
600-700 | 0600 | 0700 | 600–700 CE
1920s | 1920 | 1929 | 1920–1929
19th century | 1801 | 1900 | 1801–1900
5th-4th century BCE | -0499 | -0300 | 500–301 BCE
10,000 BC | -9999 | -9999 | 10000 BCE
2321-01-01BCE - | -2320-01-01 |  | from 2321 BCE
- 1850-12-31 |  | 1850-12-31 | until 1850
before 1850 |  | 1850 | until 1850
2900-01-00BCE - 2600-12-31BCE | -2899-01 | -2599-12-31 | 2900–2600 BCE
0202-00-01BCE - 0220-12-31 | -0201 | 0220-12-31 | 202 BCE – 220 CE
-2434-01-01 | -2434-01-01 | -2434-01-01 | 2435 BCE
1922-10 | 1922-10 | 1922-10 | October 1922
10/1922 | 1922-10 | 1922-10 | October 1922
25/10/1922 | 1922-10-25 | 1922-10-25 | 25 October 1922
10/25/1922 | 1922-10-25 | 1922-10-25 | 25 October 1922
01.10.1922 | 1922-10-01 | 1922-10-01 | 1 October 1922
October 1, 1922 | 1922-10-01 | 1922-10-01 | 1 October 1922
1-Oct-1922 | 1922-10-01 | 1922-10-01 | 1 October 1922
1922-10-01T00:00:00Z | 1922-10-01 | 1922-10-01 | 1 October 1922
1 October 1922 - 3 March 1923 | 1922-10-01 | 1923-03-03 | 1 October 1922 – 3 March 1923";

fn parse(text: &str) -> (Date, Option<String>) {
    Date::parse(text.to_owned())
}

#[test]
fn dates_are_read_at_the_precision_given() {
    for case in UNDERSTOOD.lines().skip(1) {
        let (date, warning) = parse(case.split(" | ").next().unwrap());
        let ends = [&date.start, &date.end].map(|end| end.clone().unwrap_or_default());
        assert_eq!(
            (
                format!("{} | {} | {date}", date.text, ends.join(" | ")).as_str(),
                warning
            ),
            (case, None)
        );
    }
}

#[test]
fn what_is_not_a_sure_date_is_kept_as_text_and_its_cause_is_named() {
    for (text, cause) in [
        ("01/10/1922", "ambiguous"),
        ("01-10-1922", "ambiguous"),
        ("01/10/1922 - 03/11/1922", "ambiguous"),
        ("1/10/22", "ambiguous"),
        ("1922-02-30", "does not exist"),
        ("1922-13-01", "does not exist"),
        ("1922-10-01 - 1922-14-01", "does not exist"),
        ("0000-01-01", "year 0"),
        ("18598", "spreadsheet"),
        ("0122-01-01 (era flag 2) - 0200-01-01", "era flag"),
        ("1800s", "not understood"),
        ("Late Bronze Age", "not understood"),
        ("1-5 October 1922", "not understood"),
        ("1 to 5 October 1922", "not understood"),
        ("15-16th century", "not understood"),
        ("1.500 BC", "not understood"),
    ] {
        let (date, warning) = parse(text);
        assert_eq!((date.years(), date.to_string().as_str()), (None, text));
        assert!(warning.as_ref().unwrap().contains(cause), "{warning:?}");
    }
}

#[test]
fn a_doubtful_date_is_kept_as_given_with_a_warning() {
    for (text, years, cause) in [
        (
            "0122-01-01BCE - 1220-12-31BCE",
            (-1219, -121),
            "ends before it starts",
        ),
        (
            "0122-01-01 - 1220-12-31BCE",
            (-1219, 122),
            "ends before it starts",
        ),
        ("2435", (2435, 2435), "future"),
        ("-500", (-500, -500), "minus sign"),
    ] {
        let (date, warning) = parse(text);
        assert_eq!(date.years(), Some(years));
        assert!(warning.unwrap().contains(cause));
    }
}

#[test]
fn a_day_past_twelve_settles_the_order_of_other_dates() {
    assert_eq!(
        DayOrder::proved_by("25/10/1922 - 01/11/1922").collect::<Vec<_>>(),
        [DayOrder::DayFirst]
    );
    assert_eq!(DayOrder::DayFirst.settle("01/10/1922"), "1922-10-01");
    assert_eq!(DayOrder::MonthFirst.settle("01/10/1922"), "1922-01-10");
}

proptest! {
    #![proptest_config(crate::record::seeded::cases(300))]

    #[test]
    fn any_day_survives_the_portals_form_and_edtf(year in -9998..2100, month in 1..=12_u8, day in 1..=28_u8) {
        let moment = Moment { year, month: Some(month), day: Some(day), qualifier: None };
        prop_assert_eq!(Moment::from_edtf(&moment.edtf()), Some(moment));
        prop_assert_eq!(parse(&format!("{moment} - {moment}")).0.end, Some(moment.edtf()));
    }

    #[test]
    fn any_text_gives_ends_in_order_or_a_warning(text in "(c\\. )?[0-9]{1,4}(-[01][0-9]){0,2}( BCE|\\?|0s)?( - |–|/| to )?[0-9]{0,4}( BCE| AD|th century)?") {
        let (date, warning) = parse(&text);
        let [start, end] = [date.start, date.end].map(|end| end.map(|end| Moment::from_edtf(&end).unwrap()));
        let in_order = start.zip(end).is_none_or(|(start, end)| !start.is_after(&end));
        prop_assert!(warning.is_some() || (start.or(end).is_some() && in_order));
    }
}

#[test]
fn a_month_that_could_be_a_span_of_years_is_warned_of() {
    let warning = |text: &str| crate::record::Date::parse(text.to_owned()).1;
    assert!(warning("1905-06").unwrap().contains("write 1905-1906"));
    for plain in ["1922-10", "1912-13", "1905-04", "1905-1906", "June 1905"] {
        assert_eq!(warning(plain), None, "{plain}");
    }
}
