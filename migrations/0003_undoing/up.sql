-- A change that reverses an earlier one. Records get new revisions from it; the earlier change's corrections,
-- rulesets and reviews stay where they are, and no longer count.
CREATE TABLE undoings (
    id INTEGER PRIMARY KEY NOT NULL,
    change_id INTEGER NOT NULL REFERENCES changes,
    undone_id INTEGER NOT NULL REFERENCES changes
) STRICT;

CREATE TRIGGER undoings_no_update BEFORE UPDATE ON undoings BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER undoings_no_delete BEFORE DELETE ON undoings BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
