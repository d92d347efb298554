-- A hash of all that one change stored, and of the seal before it. The program works it out, for
-- the changes of an older archive too: see src/store/seals.rs.
CREATE TABLE seals (
    change_id INTEGER PRIMARY KEY NOT NULL REFERENCES changes,
    sha256 TEXT NOT NULL
) STRICT;

CREATE TRIGGER seals_no_update BEFORE UPDATE ON seals BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER seals_no_delete BEFORE DELETE ON seals BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
