-- Named lists of records. They belong to no change, so no seal, log or state of the archive tells of a private one,
-- and what is deleted is gone.
CREATE TABLE selections (
    -- The same in every archive that has the selection, whatever it is called there.
    key TEXT PRIMARY KEY NOT NULL,
    name TEXT NOT NULL UNIQUE,
    is_shared INTEGER NOT NULL,
    are_notes_shared INTEGER NOT NULL,
    made_by TEXT,
    made_at TEXT NOT NULL
) STRICT;

-- One thing that a selection says of a record: that it is a member, a note, a place, or a cell of the table.
CREATE TABLE selection_marks (
    selection TEXT NOT NULL REFERENCES selections ON DELETE CASCADE,
    -- Empty for what is said of the whole selection.
    record TEXT NOT NULL,
    field TEXT NOT NULL,
    -- Empty once it is taken away. The row stays, so that a co-author's copy does not bring it back.
    text TEXT NOT NULL,
    reason TEXT NOT NULL,
    made_by TEXT,
    made_at TEXT NOT NULL,
    -- A random word for each edit that led to it, by which a merge tells a later state from a rival one.
    versions TEXT NOT NULL,
    PRIMARY KEY (selection, record, field)
) STRICT;
