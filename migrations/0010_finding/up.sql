-- Derived: the family, the rules and the cited works that the program reads in each revision.
CREATE TABLE profiles (
    revision_id INTEGER PRIMARY KEY NOT NULL REFERENCES revisions,
    bytes BLOB NOT NULL
) STRICT;

-- Two spellings of one game or one source. The records keep their own words, and are listed under `name`.
CREATE TABLE joins (
    id INTEGER PRIMARY KEY NOT NULL,
    change_id INTEGER NOT NULL REFERENCES changes,
    -- 'game' or 'source'.
    kind TEXT NOT NULL,
    spelling TEXT NOT NULL,
    name TEXT NOT NULL
) STRICT;

CREATE TRIGGER joins_no_update BEFORE UPDATE ON joins BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER joins_no_delete BEFORE DELETE ON joins BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
