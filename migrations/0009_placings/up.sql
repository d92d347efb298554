-- Where a curator has put a region's name. The latest for a name counts.
CREATE TABLE placings (
    id INTEGER PRIMARY KEY NOT NULL,
    change_id INTEGER NOT NULL REFERENCES changes,
    name TEXT NOT NULL,
    -- A point, or a name that the gazetteer knows. With neither, the name is not placed.
    lat REAL,
    lon REAL,
    known_name TEXT
) STRICT;

CREATE TRIGGER placings_no_update BEFORE UPDATE ON placings BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER placings_no_delete BEFORE DELETE ON placings BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
