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
1 October 1922 - 3 March 1923 | 1922-10-01 | 1923-03-03 | 1 October 1922 – 3 March 1923
1-5 October 1922 | 1922-10-01 | 1922-10-05 | 1 October 1922 – 5 October 1922
October 1–5, 1922 | 1922-10-01 | 1922-10-05 | 1 October 1922 – 5 October 1922
1190/85 BC | -1189 | -1184 | 1190–1185 BCE
451/50 BC | -0450 | -0449 | 451–450 BCE
332 BC - 30 BC | -0331 | -0029 | 332–30 BCE
1890s-1900s | 1890 | 1909 | 1890–1909
681 AH / 1283 | 1283 | 1283 | 1283
c. 1905-06 | 1905~ | 1906 | c. 1905–1906
305-30 BC | -0304 | -0029 | 305–30 BCE
BC 500-400 | -0499 | -0399 | 500–400 BCE
1922/3 | 1922 | 1923 | 1922–1923
1922-23 | 1922 | 1923 | 1922–1923
1905–06 | 1905 | 1906 | 1905–1906
1920s-30s | 1920 | 1939 | 1920–1939
1899/00 | 1899 | 1900 | 1899–1900
AD 250-75 | 0250 | 0275 | 250–275 CE
1850.0 | 1850 | 1850 | 1850
1850.0 - 1860.0 | 1850 | 1860 | 1850–1860
early 19th c. | 1801~ | 1833~ | c. 1801–c. 1833
first half of the 20th century | 1901 | 1950 | 1901–1950
3rd millennium BC | -2999 | -2000 | 3000–2001 BCE
c1283 | 1283~ | 1283~ | c. 1283
pre-1900 |  | 1900 | until 1900
after the 12th century | 1200 |  | from 1200
1920's | 1920 | 1929 | 1920–1929
1500 B.C | -1499 | -1499 | 1500 BCE
3500 BP | -1550~ | -1550~ | c. 1551 BCE
AH 681 | 1282 | 1283 | 1282–1283
AH 1429 | 2008 | 2008 | 2008
18thC | 1701 | 1800 | 1701–1800
19thC(early) | 1801~ | 1833~ | c. 1801–c. 1833
1300BC-1100BC (circa) | -1299~ | -1099~ | c. 1300–c. 1100 BCE
1806 (after) | 1806 |  | from 1806
c. 12000 BC | Y-11999 | Y-11999 | c. 12000 BCE
1984% | 1984% | 1984% | c. 1984?
198X | 1980 | 1989 | 1980–1989
-01XX | -0199 | -0100 | 200–101 BCE
1985-04-XX | 1985-04 | 1985-04 | April 1985
1985-XX-12 | 1985 | 1985 | 1985
1850/ | 1850 |  | from 1850
../1985-04 |  | 1985-04 | until April 1985
0681/1283 | 0681 | 1283 | 681–1283
0000 | 0000 | 0000 | 1 BCE
-0499 | -0499 | -0499 | 500 BCE
-1499~/-1449 | -1499~ | -1449 | c. 1500–1450 BCE
Y-17E3 | Y-17000 | Y-17000 | 17001 BCE
1950S2 | 1900 | 1999 | 1900–1999
?2004-06-~11 | 2004-06-11% | 2004-06-11% | c. 11 June 2004?
2001-34~ | 2001-04~ | 2001-06~ | c. April 2001 – c. June 2001
[1667,1668,1670..1672] | 1667 | 1672 | 1667–1672
{..1760-12-03} |  | 1760-12-03 | until 3 December 1760
1922-10-25T00:00:00-05:00 | 1922-10-25 | 1922-10-25 | 25 October 1922
2000-02-29 | 2000-02-29 | 2000-02-29 | 29 February 2000";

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

/// Each line has a form, its first year and its last, or `?` twice where a warning must stand for a date.
#[test]
fn dates_are_read_as_catalogues_write_them() {
    let shown = |end: Option<Moment>| match end {
        Some(end) if end.is_bce() => format!("{} BCE", end.year_of_era()),
        end => end.map(|end| end.year.to_string()).unwrap_or_default(),
    };
    let mut misread = Vec::new();
    for case in include_str!("catalogue_dates.txt").lines() {
        let [text, first, last] = case.split('|').map(str::trim).collect::<Vec<_>>()[..] else {
            panic!("{case}");
        };
        let (date, warning) = parse(text);
        let read = match (date.ends(), warning) {
            ((None, None), Some(_)) => ["?".to_owned(), "?".to_owned()],
            ((start, end), None) => [shown(start), shown(end)],
            (_, Some(warning)) => [date.to_string(), warning],
        };
        if read != [first, last] {
            misread.push(format!("{case}: {read:?}"));
        }
    }
    assert!(misread.is_empty(), "{misread:#?}");
}

#[test]
fn ends_that_are_known_to_be_edtf_are_read_back_unchanged() {
    for ends in [
        ["-1499", "-1449~"],
        ["-1499", "1200"],
        ["-2434", ""],
        ["", "0000"],
        ["Y-11999"; 2],
        ["0079", "1984%"],
        ["1905-06"; 2],
    ] {
        let (date, _) = parse(&Date::text_of_edtf(ends[0], ends[1]));
        assert_eq!([date.start, date.end].map(Option::unwrap_or_default), ends);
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
        ("0000-00-00", "year 0"),
        ("1900-02-29", "leap day"),
        ("29 February 1900", "leap day"),
        ("1450-25 BC", "shortened"),
        ("1850-45", "shortened"),
        ("500 BC-400", "BCE or CE"),
        ("2001-21", "season"),
        ("10-1922", "not understood"),
        ("198-", "decade"),
        ("1210-05 BC", "shortened"),
        ("AH 681/AD 1383", "do not agree"),
        ("681/1283", "Islamic"),
        ("1850, 1920", "several dates"),
        ("after Ming (1368-1644)", "not understood"),
        ("18598", "spreadsheet"),
        ("0122-01-01 (era flag 2) - 0200-01-01", "era flag"),
        ("Late Bronze Age", "not understood"),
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
        ("-500", (-499, -499), "minus sign"),
        ("-1500", (-1500, -1499), "covers both"),
        ("-1500 / -1100 (New Kingdom)", (-1499, -1099), "minus sign"),
        ("1800s", (1800, 1899), "ten years or a hundred"),
        ("1798-03", (1798, 1798), "1798 to 1803"),
        ("1914-21", (1914, 1921), "season"),
        ("1985-21", (1985, 1985), "seasons"),
        ("3500 ± 50 BP", (-1600, -1500), "radiocarbon"),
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

#[test]
fn numbers_that_need_not_be_years_are_warned_of() {
    let warning = |text: &str| Date::parse(text.to_owned()).1;
    for text in [
        "10/22",
        "03/05",
        "12-25",
        "25/12",
        "C14",
        "14C",
        "Tomb (1234)",
        "Inv. no. (1922)",
        "1905/06",
    ] {
        assert!(warning(text).is_some(), "{text}");
    }
    for text in ["10-22 CE", "40-50", "Edo period (1615-1868)", "1922/23"] {
        assert_eq!(warning(text), None, "{text}");
    }
}
