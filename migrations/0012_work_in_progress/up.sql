-- Rulesets that are open in the editor. They are no part of the history: rows change, go when they are saved, and are in no seal.
CREATE TABLE work_in_progress (
    -- Never used again, so that an old tab cannot write into other work.
    id INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL,
    -- The ruleset's file.
    text TEXT NOT NULL,
    -- The stored revision that it began from, unless the ruleset is new.
    base TEXT,
    -- Counts the edits, so that two windows cannot overwrite each other.
    version INTEGER NOT NULL,
    -- The archive's latest change at the last edit. A later suppression closes the work.
    seen INTEGER NOT NULL,
    edited_by TEXT NOT NULL,
    edited_at TEXT NOT NULL
) STRICT;
