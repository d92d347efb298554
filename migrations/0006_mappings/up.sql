-- What a person said that a sheet's columns mean. The latest for a set of headings is used again.
CREATE TABLE mappings (
    id INTEGER PRIMARY KEY NOT NULL,
    change_id INTEGER NOT NULL REFERENCES changes,
    -- A hash of the headings, which their order and case do not change.
    headings TEXT NOT NULL,
    -- As JSON: [["Find spot", "location"], ...].
    meanings TEXT NOT NULL
) STRICT;

CREATE TRIGGER mappings_no_update BEFORE UPDATE ON mappings BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER mappings_no_delete BEFORE DELETE ON mappings BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
