//! What the columns of other people's sheets are taken to mean.

use itertools::Itertools;

use super::{assert_refused, clean, read, said, warned};
use crate::import::{Batch, Choices, Severity, folding};
use crate::record::{Field, Point, Record};

fn chosen(bytes: impl AsRef<[u8]>, columns: &[(&str, &str)], game: Option<&str>) -> Batch {
    let meant = |(heading, name): &(&str, &str)| ((*heading).to_owned(), name.parse().unwrap());
    let choices = Choices {
        asked: columns.iter().map(meant).collect(),
        game: game.map(str::to_owned),
        ..Choices::default()
    };
    crate::import::read("test", bytes.as_ref(), &choices)
}

fn mapped(text: &str, columns: &[(&str, &str)]) -> Record {
    let batch = chosen(text, columns, None);
    assert_eq!(said(&batch, Severity::Error), [""; 0]);
    batch.given().remove(0).record
}

fn years(record: &Record) -> Option<(i32, i32)> {
    record.date.as_ref()?.years()
}

fn point(lat: f64, lon: f64) -> [Point; 1] {
    [Point { lat, lon }]
}

fn ids(text: &str) -> Vec<String> {
    warned(text).0.into_iter().map(|own| own.id).collect()
}

/// The first file's record, after the second.
fn after(first: &str, second: &str) -> Record {
    let stored = clean(first).remove(0);
    stored.updated(&read(second).given()[0].fields_over(&stored))
}

#[test]
fn a_hemisphere_in_its_own_column_gives_the_sign() {
    for sheet in [
        "Latitude,N/S,Longitude,E/W\nT1,A,13.5,S,71.75,W",
        "lat,lon,Lat ref,Long ref\nT1,A,-13.5,71.75,south,West",
        "lat,,lon,\nT1,A,13.5,s,71.75,w",
        "Lat deg,Lat min,NS,Lon deg,Lon min,EW\nT1,A,13,30,S,71,45,W",
    ] {
        let record = &clean(format!("id,game,{sheet}"))[0];
        assert_eq!(
            (&record.points[..], record.extra.len()),
            (&point(-13.5, -71.75)[..], 0),
            "{sheet}"
        );
    }
    let (records, warnings) = warned("id,game,lat,N/S,lon,E/W\nT1,A,13.5,W,71.75,S\n");
    assert!(records[0].points.is_empty() && warnings.contains("not a point"));
    assert!(
        warned("id,game,lat,lon,side\nT1,A,1,2,S\n")
            .1
            .contains("side=north_south")
    );
}

#[test]
fn an_era_in_its_own_column_belongs_to_the_date() {
    for (sheet, expected) in [
        ("Year,Era\nT1,A,1500,BC", (-1499, -1499)),
        ("date,BC/AD\nT1,A,1500-1400,B.C.", (-1499, -1399)),
        ("start year,end year,era\nT1,A,50,20,BCE", (-49, -19)),
        ("start year,era,end year,era\nT1,A,50,BC,20,AD", (-49, 20)),
        ("Year,Era\nT1,A,150,Roman", (150, 150)),
    ] {
        assert_eq!(
            years(&clean(format!("id,game,{sheet}"))[0]),
            Some(expected),
            "{sheet}"
        );
    }
    assert!(
        warned("id,game,date,era\nT1,A,AD 50,BC\n")
            .1
            .contains("disagrees with the era")
    );
}

#[test]
fn a_period_is_dated_by_its_years_and_its_words_are_kept() {
    let header = "id,game,Date,Start year,End year";
    let record = &clean(format!("{header}\nT1,A,Late Bronze Age,1550 BC,1200 BC\n"))[0];
    assert_eq!(years(record), Some((-1549, -1199)));
    assert_eq!(record.extra["date in words"], "Late Bronze Age");
    let (records, warnings) = warned(format!("{header}\nT1,A,1900,1500,1600\n"));
    assert!(years(&records[0]) == Some((1900, 1900)) && warnings.contains("lies outside"));
}

#[test]
fn x_and_y_are_mapped_only_when_asked() {
    let sheet = "id,game,X,Y\nT1,A,-.25,.5\n";
    let (records, warnings) = warned(sheet);
    assert!(records[0].points.is_empty() && warnings.contains("X=longitude"));
    assert_eq!(
        mapped(sheet, &[("x", "longitude"), ("Y", "lat")]).points,
        point(0.5, -0.25)
    );
}

#[test]
fn a_bare_mark_for_a_missing_value_is_empty() {
    let (records, warnings) =
        warned("id,game,type,location,rules,source,note\nT1,A,NA,NULL,nan,\\N,\"NA\"\n");
    assert_eq!(records, clean("id,game,note\nT1,A,\"NA\"\n"));
    assert!(records[0].extra["note"] == "NA" && warnings.contains("missing value"));
    let export = "id,game,rules,latitude,provenance_revision\nT1,A,NA";
    assert_eq!(
        clean(format!("{export},,1\n"))[0].rules.as_deref(),
        Some("NA")
    );
    assert_eq!(warned(format!("{export},NA,1\n")).0[0].rules, None);
}

#[test]
fn a_part_of_a_location_or_a_date_keeps_the_other_part() {
    let first = "id,game,location,date\nT1,A,\"Land; Town (1.5, 2.5)\",50 BCE - 1850 CE\n";
    let moved = after(first, "id,game,lat,lon\nT1,A,3,4\n");
    assert_eq!(
        (moved.regions.join("|"), &moved.points[..]),
        ("Land|Town".into(), &point(3.0, 4.0)[..])
    );
    assert_eq!(
        after(first, "id,game,lat,lon\nT1,A,,4\n").points,
        point(1.5, 2.5)
    );
    let renamed = after(first, "id,game,region\nT1,A,Coast\n");
    assert_eq!(
        (renamed.regions.join("|"), &renamed.points[..]),
        ("Coast".into(), &point(1.5, 2.5)[..])
    );
    assert_eq!(
        years(&after(first, "id,game,end date\nT1,A,1900\n")),
        Some((-49, 1900))
    );
    assert_eq!(
        years(&after(first, "id,game,start date\nT1,A,70 BC\n")),
        Some((-69, 1850))
    );
    for same in [
        "id,game,region\nT1,A,Land; Town\n",
        "id,game,lat,lon,end year\nT1,A,1.5,2.5,1850\n",
        r#"{"type": "Feature", "properties": {"id": "T1", "game": "A"}, "geometry": {"type": "LineString", "coordinates": []}}"#,
    ] {
        assert_eq!(after(first, same), clean(first)[0]);
    }
    assert_eq!(after(first, "id,game,location\nT1,A,Coast\n").points, []);
}

#[test]
fn a_museums_gallery_and_a_publishers_town_are_no_findspot() {
    let record = &clean("id,game,Location,Find spot\nT1,A,Not on display,Hill\n")[0];
    assert_eq!(
        [&record.regions[0], &record.extra["Location"]],
        ["Hill", "Not on display"]
    );
    assert_eq!(
        clean("id,game,Item Type,Publisher,Place\nT1,A,book,Press,Town\n")[0].location,
        None
    );
}

#[test]
fn a_chosen_column_takes_its_field_and_several_are_joined_in_the_order_given() {
    let sheet = "id,game,Title,Year,Author,Site,Land,Made,Price\nT1,A,Boards,1990,Tester,Hill,Isle,1851,secret\n";
    let columns = [
        ("author", "source_part"),
        ("Title", "source_part"),
        ("Site", "location"),
        ("Land", "location"),
        ("Made", "date"),
        ("Price", "skip"),
    ];
    let given = &chosen(sheet, &columns, None).given()[0];
    let record = &given.record;
    assert_eq!(record.text(&Field::Source).unwrap(), "Tester. Boards.");
    assert_eq!(
        (record.regions.join("|"), years(record)),
        ("Hill|Isle".into(), Some((1851, 1851)))
    );
    assert_eq!(record.extra.keys().collect_vec(), ["Year"]);
    assert!(!given.original.contains("secret"));
    let clash = chosen(sheet, &[("Year", "date"), ("Made", "date")], None);
    assert!(said(&clash, Severity::Error)[0].contains("cannot all be read as date"));
}

#[test]
fn keys_of_json_are_chosen_as_headings_are() {
    let batch = chosen(
        r#"[{"no": 1.10, "made": 1851, "price": "secret"}]"#,
        &[("no", "id"), ("made", "date"), ("price", "skip")],
        Some("A"),
    );
    assert_eq!(
        batch.given()[0].record,
        clean("id,game,date\n1.10,A,1851\n")[0]
    );
    assert!(!batch.given()[0].original.contains("secret"));
    let mixed =
        clean(r#"[{"id": 1, "game": "A", "date": 1850}, {"ID": 2, "Game": "A", "year": 1851}]"#);
    assert_eq!(mixed, clean("id,game,date\n1,A,1850\n2,A,1851\n"));
}

#[test]
fn a_header_with_no_known_heading_is_found_by_its_shape() {
    let sheet = "Funde, 2020;;\n\nSpiel;Ort;Jahr\nA;Hill, Isle;1850\nB;Dale;1851\n";
    assert_refused(sheet, &["The headings are “Spiel”, “Ort”, “Jahr”"]);
    assert_eq!(chosen(sheet, &[], Some("A")).given().len(), 2);
    assert_eq!(
        mapped(sheet, &[("Spiel", "game")]).extra["Ort"],
        "Hill, Isle"
    );
    assert_refused("T1,A,1850\nT2,A,1851\n", &["No record was found"]);
}

#[test]
fn a_made_id_depends_on_the_row_alone() {
    let made = ids(",game,site\n1,A,Hill\n2,A,Dale\n3,A,Hill\n");
    assert_eq!(made[2], format!("{}-2", made[0]));
    assert_eq!(
        ids("Site;GAME\nDale;A\nHill;A\n"),
        [made[1].clone(), made[0].clone()]
    );
    assert_eq!(
        mapped("game,site\nA,Hill\n", &[("site", "location")]).id,
        made[0]
    );
    assert_ne!(ids("game,museum\nA,Hill\n")[0], made[0]);
    // Archives hold ids that were made in this way.
    assert_eq!(made[0], "auto-fa933513f1a13e");
    let of_game = |game| {
        chosen("site,n\nHill,x\n", &[], Some(game))
            .given()
            .remove(0)
            .record
            .id
    };
    assert_ne!(of_game("A"), of_game("B"));
    assert!(
        warned("game,date\nA,1850\nA,1850\n")
            .1
            .contains("the row is the same as")
    );
}

#[test]
fn no_choice_touches_an_export() {
    let export = "id,game,rules,date,Era,provenance_revision\nT1,A,Two rows.,1500,BC,1\n";
    let record = mapped(export, &[("rules", "content")]);
    assert!(record.rules.is_some() && years(&record) == Some((1500, 1500)));
}

#[test]
fn a_geometry_is_mapped_or_doubted() {
    let collection = |crs: &str, geometry: &str| {
        let feature = format!(
            r#"{{"type": "Feature", "id": 0, "geometry": {geometry}, "properties": {{"game": "A", "points": 24}}}}"#
        );
        warned(format!(r#"{{{crs}"features": [{feature}]}}"#))
            .0
            .remove(0)
    };
    let one = r#"{"type": "Point", "coordinates": [2, 1.5]}"#;
    let system =
        |code| format!(r#""crs": {{"properties": {{"name": "urn:ogc:def:crs:{code}"}}}}, "#);
    let record = collection(
        &system("OGC:1.3:CRS84"),
        &format!(r#"{{"type": "GeometryCollection", "geometries": [{one}]}}"#),
    );
    assert_eq!(
        (&record.points[..], record.extra["points"].as_str()),
        (&point(1.5, 2.0)[..], "24")
    );
    assert!(record.id.starts_with("auto-") && record.warnings.is_empty());
    for (record, doubt) in [
        (collection(&system("EPSG::4807"), one), "not in WGS 84"),
        (
            collection("", r#"{"type": "Polygon", "coordinates": []}"#),
            "Polygon",
        ),
    ] {
        assert!(record.points.is_empty() && record.warnings[0].message.contains(doubt));
    }
}

#[test]
fn json_keeps_its_numbers_as_written_and_refuses_a_repeated_key() {
    let record = &clean(
        r#"{"id": 1.10, "game": "A", "n": 12345678901234567890123, "sizes": [1.50, "a b"]}"#,
    )[0];
    assert_eq!(
        [&record.id, &record.extra["n"], &record.extra["sizes"]],
        ["1.10", "12345678901234567890123", r#"[1.50,"a b"]"#]
    );
    assert_refused(
        "[{\"id\": 1, \"game\": \"A\",\n\"date\": {\"text\": 1, \"text\": 2}}]",
        &["line 2: The key “text” is repeated"],
    );
    assert_refused(r#"{"records": [], "records": []}"#, &["is repeated"]);
}

#[test]
fn a_flood_of_one_message_is_one_line_and_hides_no_other() {
    let rows = (0..1500).map(|id| format!("T{id},A,x{id},\n")).join("");
    let batch = read(format!("id,game,confidence,lat\n{rows}U1,A,,none\nU2,,,\n"));
    let folded = folding::fold(&batch.messages, &batch.unlisted);
    assert_eq!(
        folded.iter().map(|own| own.severity).collect_vec(),
        [Severity::Error, Severity::Warning, Severity::Warning]
    );
    assert!(
        folded[1]
            .text
            .contains("1500 times. The others: T1 (line 3); T2 (line 4)")
    );
    assert!(folded[1].text.ends_with("T40 and 1459 more."));
}

#[test]
fn a_workbook_with_headings_of_its_own_is_read_without_its_notes() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let finds = vec![
        vec!["Funde"],
        vec!["Ort", "Jahr"],
        vec!["Hill", "1850"],
        vec!["Dale", "1851"],
    ];
    for rows in [vec![vec!["Sign", "Sense"], vec!["?", "doubtful"]], finds] {
        workbook
            .add_worksheet()
            .write_row_matrix(0, 0, rows)
            .unwrap();
    }
    let bytes = workbook.save_to_buffer().unwrap();
    assert_refused(&bytes, &["The headings are “Ort”, “Jahr”"]);
    let batch = chosen(&bytes, &[("Jahr", "date")], Some("A"));
    let dates = batch.given().into_iter().map(|given| years(&given.record));
    assert_eq!(
        dates.collect_vec(),
        [Some((1850, 1850)), Some((1851, 1851))]
    );
}
