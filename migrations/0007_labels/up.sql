-- What a language model of the user's choice made of a record. A model's latest row for a record counts.
CREATE TABLE labels (
    id INTEGER PRIMARY KEY NOT NULL,
    change_id INTEGER NOT NULL REFERENCES changes,
    record TEXT NOT NULL,
    -- The revision that was read.
    revision_id INTEGER NOT NULL REFERENCES revisions,
    model TEXT NOT NULL,
    -- As JSON, with pins in the place of words. NULL retracts the model's labels.
    labelling TEXT
) STRICT;

CREATE INDEX labels_by_record ON labels (record);

CREATE TRIGGER labels_no_update BEFORE UPDATE ON labels BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER labels_no_delete BEFORE DELETE ON labels BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
