-- What one change of another archive did to one record, ruleset or name, as a bundle told it.
CREATE TABLE arrivals (
    id INTEGER PRIMARY KEY NOT NULL,
    -- The import of the bundle.
    change_id INTEGER NOT NULL REFERENCES changes,
    -- Such as 'record:T.1' or 'ruleset:T.1'.
    subject TEXT NOT NULL,
    -- The record whose words it may repeat. A reconstruction has none, and may repeat any.
    repeats TEXT,
    -- The change's name, which is the same in every archive.
    known_as TEXT NOT NULL,
    -- The change under which it stands in this archive's log, if it does.
    logged_as INTEGER REFERENCES changes,
    -- Whether the import left a conflict in the subject.
    clashed INTEGER NOT NULL,
    -- As a line of the bundle's history.jsonl.
    entry TEXT NOT NULL
) STRICT;
CREATE INDEX arrivals_by_subject ON arrivals (subject);
CREATE INDEX arrivals_by_repeats ON arrivals (repeats);
CREATE INDEX arrivals_by_change ON arrivals (change_id, logged_as, known_as);

-- Someone chose between this archive's text and a bundle's.
CREATE TABLE settlements (
    id INTEGER PRIMARY KEY NOT NULL,
    change_id INTEGER NOT NULL REFERENCES changes,
    subject TEXT NOT NULL,
    part TEXT NOT NULL
) STRICT;

-- An undoing that came in a bundle reverses only what the change did to one subject.
ALTER TABLE undoings ADD COLUMN subject TEXT;
-- As JSON: the texts that a review was made on, if no revision in this archive has them.
ALTER TABLE reviews ADD COLUMN texts TEXT;

CREATE TRIGGER arrivals_no_update BEFORE UPDATE ON arrivals BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER arrivals_no_delete BEFORE DELETE ON arrivals BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER settlements_no_update BEFORE UPDATE ON settlements BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER settlements_no_delete BEFORE DELETE ON settlements BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
