//! Files that are too large to be held, or of which only a part is read.

use std::io::Cursor;

use sha2::{Digest, Sha256};

use super::dumps::DUMP;
use super::zips::zip;
use super::{assert_refused, clean, read};
use crate::import::Choices;
use crate::import::intake::{self, Taken};

/// With 3,000 lines of an unread table before the evidence, in the styles of several tools.
fn padded() -> String {
    let rows = "(1, 'UNREAD; it''s \\' -- /* \\\\', \"\u{e9};\", -1), /* '; */\n".repeat(1000);
    let singles = "INSERT IGNORE INTO `db`.`Concepts` (`A`) VALUES ('UNREAD');\n".repeat(1999);
    DUMP.replace(
        "INSERT INTO `Evidence` VALUES\n",
        &format!(
            "INSERT INTO Concepts VALUES {rows}(2);\n{singles}INSERT INTO `Evidence` VALUES\n"
        ),
    )
}

fn taken(name: &str, bytes: &[u8]) -> Taken {
    intake::file_within(1000, name, &mut Cursor::new(bytes), &Choices::default()).unwrap()
}

#[test]
fn rows_that_are_passed_over_still_count_as_lines() {
    assert_eq!(clean(padded()), clean(DUMP));
    assert_eq!(read(padded()).given()[0].place, "line 3009");
    assert_refused(&padded()[..20_000], &["ends in the middle of a statement"]);
}

#[test]
fn bytes_that_are_no_text_do_no_harm_in_an_unread_table() {
    let dump = [
        DUMP.replace("Testland", "Téstland").as_bytes(),
        b"INSERT INTO Images VALUES ('\xff\xd8\\0');",
    ]
    .concat();
    assert_eq!(clean(dump)[0].regions, ["Téstland"]);
}

#[test]
fn a_large_dump_or_zip_is_kept_as_an_extract_that_names_the_whole() {
    let zipped = zip(&[
        ("db/games.sql", padded().as_bytes()),
        ("db/Test.lud", b"(game)"),
    ]);
    for (name, whole, kept, place) in [
        (
            "in/games.sql",
            padded().into_bytes(),
            "in/games (extract).sql",
            "line 3009",
        ),
        ("db.zip", zipped, "db (extract).zip", "games.sql, line 3009"),
    ] {
        let extract = taken(name, &whole);
        let label = format!(
            "{} bytes, whose SHA-256 is {}",
            whole.len(),
            hex::encode(Sha256::digest(&whole))
        );
        let text = String::from_utf8_lossy(&extract.bytes);
        assert!(text.contains(&label) && !text.contains("UNREAD") && !text.contains("Test.lud"));
        assert!(extract.warnings.last().unwrap().contains(&label));
        assert_eq!(
            (
                extract.name.as_str(),
                read(&extract.bytes).given()[0].place.as_str()
            ),
            (kept, place)
        );
        assert_eq!(clean(&extract.bytes), clean(DUMP));
    }
}

/// Why a file of this start, and then this line over and over, is refused before it is held.
fn refusal(start: &str, line: &str) -> String {
    let bytes = format!("{start}{}", line.repeat((9 << 20) / line.len()));
    let taken = intake::file_within(1000, "test", &mut Cursor::new(bytes), &Choices::default());
    taken
        .err()
        .map_or_else(String::new, |refusal| refusal.to_string())
}

#[test]
fn a_large_sheet_or_json_file_is_counted_before_it_is_held() {
    for (start, line, limit) in [
        ("id;game\r\n", "1;Test\r\n", "250000 records"),
        (
            "id,game,rules\n\n1,Test,\"",
            "x,\n",
            "begins on line 3 is past the limit of 1 MiB",
        ),
        ("id,game", ",c", "1000 columns"),
        ("{\"features\": [", "{\"a\": \"}\\\"\"},", "250000 records"),
        (
            "[{},\n{\"rules\": [",
            "{},",
            "begins on line 2 is past the limit of 8 MiB",
        ),
    ] {
        assert!(refusal(start, line).contains(limit), "{start}");
    }
    let many_lines = format!("1,Test,\"{}\"\"\"\n,,\n", "x\n".repeat(500));
    assert_eq!(refusal("id,game,rules\n", &many_lines), "");
}

#[test]
fn a_large_file_that_is_read_whole_is_kept_whole() {
    let sheet = format!("id,game,rules\nT1,Test,{}\n", "long ".repeat(500));
    assert_eq!(taken("a.csv", sheet.as_bytes()).bytes, sheet.as_bytes());
}

#[test]
fn records_that_wait_in_a_temporary_file_come_back_as_they_were_read() {
    let long = |letter: char| letter.to_string().repeat(600_000);
    let rows = ('a'..='e').map(|id| format!("{id},Test,someday,{}\r\n", long(id)));
    let given = read(format!("id,game,date,Shelf\r\n{}", String::from_iter(rows))).given();
    assert_eq!(given.len(), 5);
    for ((id, line), own) in ('a'..='e').zip(2..).zip(given) {
        assert_eq!(
            (own.record.id, own.place),
            (id.into(), format!("line {line}"))
        );
        assert!(own.record.extra["Shelf"] == long(id) && own.original.ends_with(&long(id)));
        assert!(own.record.warnings[0].message.contains("someday"));
    }
}
