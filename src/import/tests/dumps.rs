use super::{assert_refused, clean, read, warned};
use crate::record::{Field, Source};

pub const DUMP: &str = r#"-- phpMyAdmin SQL Dump
/*!40101 SET @OLD_CHARACTER_SET_CLIENT=@@CHARACTER_SET_CLIENT */;
CREATE TABLE IF NOT EXISTS `Evidence` (
  `Id` int(11) NOT NULL, `Later` decimal(5,2) DEFAULT '1,0', `GameId` int, `TypeId` int, `DateStart` date, `DateStartBC` tinyint(1),
  `DateEnd` date, `DateEndBC` tinyint(1), `Location` text, `KML` text, `Rules` text, `Misc` text, `Username` text,
  `RulesetId` int, `ConfidenceMultiplier` int, `Verified` int,  PRIMARY KEY (`Id`), KEY `by_game` (`GameId`,`TypeId`)
) ENGINE=InnoDB;
INSERT INTO `Evidence` VALUES
(1, -1.5e3, 3, 1, '2435-01-01', 1, NULL, 0, ' 1°30''0.00"N,  2° 0\'0.00\"E', 'Testland', 'Rows; (two).\r\n-- No more. \\', NULL, 'Tester A', NULL, NULL, 1),
(2, NULL, 3, 1, '0000-00-00', 1, NULL, 1, NULL, NULL, _utf8'Pits.', 0x5465737420C3A9, '', NULL, NULL, 1);
INSERT INTO `EvidenceSources` (`Id`, `SourceId`, `EvidenceId`) VALUES (1,7,1),(2,8,1),(3,7,1);
insert ignore into db.evidencetypes ("Id", "EvidenceType") values (1, "Artifact") on duplicate key update Id = Id;
INSERT INTO `Fresh` VALUES (1, POINT(1, 2), 'it''s; INSERT INTO `Evidence` VALUES (9)');
DELIMITER $$
CREATE TRIGGER t BEFORE INSERT ON Fresh FOR EACH ROW BEGIN SET @a = 1; INSERT INTO Evidence VALUES (NEW.Id); END$$
DELIMITER ;
INSERT INTO `Games` (`knownAliases`, `Name`, `Id`, `Description`, `NativeName`) VALUES ('One, Two', 'Test Game', 3, 'About it.', NULL);
INSERT INTO `Sources` (`Id`, `Source`, `URL`) VALUES (7, 'Tester, A. 1900.\r\n\tOne , and more.\r\n', NULL), (8, 'Two', 'https://example.org');
CREATE TABLE GameRulesets (Id int);
CREATE TABLE EvidenceAges (Id int); CREATE TABLE Ages (Id int);
CREATE TABLE EvidenceGenders (Id int); CREATE TABLE Genders (Id int);
CREATE TABLE EvidenceSocialStatuses (Id int); CREATE TABLE SocialStatuses (Id int);
CREATE TABLE EvidenceSpaces (Id int); CREATE TABLE Spaces (Id int);
CREATE TABLE EvidenceUncertaintyFactors (Id int); CREATE TABLE UncertaintyFactors (Id int);
/*!40101 SET CHARACTER_SET_CLIENT=@OLD_CHARACTER_SET_CLIENT */;
"#;

#[test]
fn a_dump_is_read_by_its_column_names_in_any_tools_style() {
    let [first, second] = clean(DUMP).try_into().unwrap();
    assert_eq!(
        [&first.id, &first.game, &first.kind.unwrap()],
        ["DLP.Evidence.1", "Test Game", "Artifact"]
    );
    assert_eq!(first.rules.unwrap(), "Rows; (two).\n-- No more. \\");
    assert_eq!(
        first.location.unwrap(),
        "Testland\n1°30'0.00\"N, 2° 0'0.00\"E"
    );
    assert_eq!(
        first.date.map(|date| (date.start, date.end)),
        Some((Some("-2434-01-01".to_owned()), None))
    );
    assert_eq!(
        first.sources,
        [
            Source::whole("Tester, A. 1900. One, and more.", ""),
            Source::whole("Two", "https://example.org")
        ]
    );
    assert_eq!(first.game_aliases, ["One", "Two"]);
    assert_eq!(
        (second.date, second.rules.unwrap(), second.content.unwrap()),
        (None, "Pits.".into(), "Test é".into())
    );
    let given = &read(DUMP).given()[0];
    assert_eq!(
        (given.place.as_str(), given.credit.as_deref()),
        ("line 9", Some("Tester A"))
    );
}

#[test]
fn a_dump_that_is_cut_off_anywhere_is_refused() {
    for end in (0..DUMP.len() - 1).filter(|&end| DUMP.is_char_boundary(end)) {
        let is_refused = !super::said(&read(&DUMP[..end]), super::Severity::Error).is_empty();
        assert!(is_refused || DUMP[end..].trim() == ";", "{}", &DUMP[..end]);
    }
}

#[test]
fn odd_values_and_dangling_links_are_kept_with_warnings() {
    let (records, warnings) = warned(
        DUMP.replace("'2435-01-01', 1", "'2435-01-01', 2")
            .replace("(2,8,1)", "(2,99,1)"),
    );
    assert_eq!(
        (
            records[0].date.as_ref().unwrap().years(),
            records[0].sources.len()
        ),
        (None, 1)
    );
    assert!(
        warnings.contains("era flag") && warnings.contains("“99” of the table Sources"),
        "{warnings}"
    );
}

#[test]
fn statements_that_would_change_the_records_are_warned_of() {
    let (records, warnings) = warned(include_bytes!("../../../tests/inputs/escapes.sql"));
    assert_eq!(records[0].rules.as_deref(), Some(r"a\%b\_c"));
    for statement in [
        "line 5: “INSERT INTO `Evidence`",
        "line 6: “UPDATE `Evidence`",
    ] {
        assert!(warnings.contains(statement), "{warnings}");
    }
    let harmless = "DELETE FROM Evidence; UPDATE Fresh SET Games = 1; /*!40000 ALTER TABLE `Games` DISABLE KEYS */; CREATE";
    assert_eq!(clean(DUMP.replacen("CREATE", harmless, 1)), clean(DUMP));
    assert!(
        warned(format!("{DUMP}delete from `db`.`Games`;"))
            .1
            .contains("would change the table Games")
    );
}

#[test]
fn a_field_whose_column_or_table_is_missing_is_left_alone_and_named() {
    let (_, warnings) = warned(include_bytes!("../../../tests/inputs/renamed-columns.sql"));
    for lack in [
        "the column Evidence.DateStart,",
        "the column Evidence.Misc,",
        "the table Sources",
    ] {
        assert!(warnings.contains(lack), "{warnings}");
    }
    let all = read(DUMP).given().remove(0).fields;
    for (name, field) in [
        ("`DateStartBC`", Field::Date),
        ("`KML`", Field::Location),
        ("`URL`", Field::SourceUrls),
        ("evidencetypes", Field::Type),
    ] {
        let (batch, mut expected) = (read(DUMP.replace(name, "Renamed")), all.clone());
        assert!(expected.remove(&field).is_some());
        assert_eq!(
            (batch.given().remove(0).fields, batch.messages.len()),
            (expected, 1)
        );
    }
}

#[test]
fn a_fault_in_a_records_identity_or_bounds_is_refused() {
    assert_refused(DUMP.replace("(2, NULL, 3", "(1, NULL, 3"), &["is repeated"]);
    assert_refused(
        DUMP.replace("(2, NULL, 3", "(2, NULL, 4"),
        &["line 10: The evidence “2” belongs to the game “4”"],
    );
    assert_refused(DUMP.replace("(2, NULL, 3", "(2, 3"), &["has 15 values"]);
    assert_refused(
        DUMP.replace("'Testland'", "'Testland"),
        &["unclosed quotation mark"],
    );
    assert_refused(DUMP.replace("`Name`", "`Title`"), &["no column Name"]);
}
