use super::{assert_refused, clean, read, warned};

const RECORD: &str = r#"{"id": 7, "game": "A", "regions": ["Land"], "points": [{"lat": 1.5, "lon": -2.25}], "confidence": 80.0,
    "date": {"start": "-2434-01-01", "end": null}, "ages": ["Adult"], "sources": [{"text": "One", "url": null}], "shelf": {"a": 1}}"#;

#[test]
fn a_record_is_read_alone_in_an_array_on_a_line_or_in_a_wrapper() {
    let expected = clean(
        "id,game,region,lat,lon,confidence,date,ages,source,shelf\n7,A,Land,1.5,-2.25,80,2435-01-01BCE -,Adult,One,\"{\"\"a\"\":1}\"\n",
    );
    for text in [
        RECORD.to_owned(),
        format!("[\n{RECORD}\n]"),
        format!("{{\"records\": [{RECORD}]}}"),
        RECORD.replace('\n', "") + "\n\n",
    ] {
        assert_eq!(clean(text), expected);
    }
    assert_eq!(clean("[ ]"), []);
}

#[test]
fn a_geojson_features_longitude_comes_first() {
    let feature = r#"{"type": "Feature", "id": "T1", "geometry": {"type": "Point", "coordinates": [2, 1.5]}, "properties": {"game": "A"}}"#;
    assert_eq!(clean(feature), clean("id,game,lat,lon\nT1,A,1.5,2\n"));
}

#[test]
fn a_bare_pair_of_numbers_is_not_guessed_at() {
    let (records, warnings) = warned(r#"{"id": "T1", "game": "A", "points": [[1.5, 2.5]]}"#);
    assert!(records[0].points.is_empty() && warnings.contains("not mapped"));
}

#[test]
fn json_lines_report_each_bad_line() {
    let lines = "{\"id\": \"T1\", \"game\": \"A\"}\n{\"id\": \"T2\" \"game\"}\n{\"id\": \"T3\"}\n4\n{\"id\": \"T5";
    assert_refused(
        lines,
        &[
            "line 2: This is not valid JSON",
            "line 3, game",
            "line 4: “4” is not a record",
            "line 5: The JSON that begins here never ends",
        ],
    );
    assert_eq!(read(lines).format, "JSON Lines");
}

#[test]
fn a_cut_off_array_is_refused() {
    for end in ["", ",", ", {"] {
        assert_refused(format!("[{RECORD}{end}"), &["cut off"]);
    }
}
