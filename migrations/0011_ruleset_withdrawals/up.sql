-- A ruleset is withdrawn or restored by its id, whatever revisions it has or gets. The latest row for an id counts.
CREATE TABLE ruleset_withdrawals (
    id INTEGER PRIMARY KEY NOT NULL,
    change_id INTEGER NOT NULL REFERENCES changes,
    name TEXT NOT NULL,
    withdrawn INTEGER NOT NULL
) STRICT;

CREATE TRIGGER ruleset_withdrawals_no_update BEFORE UPDATE ON ruleset_withdrawals BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER ruleset_withdrawals_no_delete BEFORE DELETE ON ruleset_withdrawals BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
