-- Text that is kept, but shown nowhere. A row either suppresses something, or lifts an earlier row.
CREATE TABLE suppressions (
    id INTEGER PRIMARY KEY NOT NULL,
    change_id INTEGER NOT NULL REFERENCES changes,
    record TEXT NOT NULL,
    -- 'record', 'figures', or 'field:' and a field's name.
    part TEXT NOT NULL,
    -- The number of the last revision that it covers. Without one it covers all, later ones too.
    until INTEGER,
    lifts INTEGER UNIQUE REFERENCES suppressions
) STRICT;
CREATE INDEX suppressions_by_record ON suppressions (record);

CREATE TRIGGER suppressions_no_update BEFORE UPDATE ON suppressions BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER suppressions_no_delete BEFORE DELETE ON suppressions BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;

-- Derived: what is shown in place of a change's reason that repeats suppressed words.
CREATE TABLE masked_reasons (
    change INTEGER PRIMARY KEY NOT NULL REFERENCES changes,
    shown TEXT NOT NULL
) STRICT;
