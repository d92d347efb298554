-- Marks the file as ours ("LUDA"), so that another program's database is never migrated by mistake.
PRAGMA application_id = 1280656449;
PRAGMA user_version = 1;

-- One act of a keeper or scholar. Its id is what a dataset is cited "as of".
CREATE TABLE changes (
    id INTEGER PRIMARY KEY NOT NULL,
    summary TEXT NOT NULL,
    made_by TEXT,
    made_at TEXT NOT NULL,
    reason TEXT
) STRICT;

-- The exact bytes of imported files and of figures.
CREATE TABLE blobs (
    sha256 TEXT PRIMARY KEY NOT NULL,
    bytes BLOB NOT NULL
) STRICT;

CREATE TABLE files (
    id INTEGER PRIMARY KEY NOT NULL,
    change_id INTEGER NOT NULL REFERENCES changes,
    name TEXT NOT NULL,
    format TEXT NOT NULL,
    size INTEGER NOT NULL,
    sha256 TEXT NOT NULL REFERENCES blobs
) STRICT;

-- A record is the chain of its revisions; the one with the highest number is current.
CREATE TABLE revisions (
    id INTEGER PRIMARY KEY NOT NULL,
    record TEXT NOT NULL,
    number INTEGER NOT NULL,
    change_id INTEGER NOT NULL REFERENCES changes,
    action TEXT NOT NULL,
    withdrawn INTEGER NOT NULL,
    file_id INTEGER REFERENCES files,
    place TEXT,
    credit TEXT,
    game TEXT NOT NULL,
    kind TEXT,
    location TEXT,
    date_text TEXT,
    date_start TEXT,
    date_end TEXT,
    ruleset TEXT,
    confidence_text TEXT,
    confidence REAL,
    UNIQUE (record, number)
) STRICT;
CREATE INDEX revisions_by_change ON revisions (change_id);

-- Long texts stand apart, so that reading every revision's short fields stays cheap.
CREATE TABLE revision_texts (
    revision_id INTEGER PRIMARY KEY NOT NULL REFERENCES revisions,
    rules TEXT,
    content TEXT,
    game_description TEXT
) STRICT;

-- The record as it stood in its file, and a checksum that covers the revision and the one before it.
CREATE TABLE revision_proofs (
    revision_id INTEGER PRIMARY KEY NOT NULL REFERENCES revisions,
    checksum TEXT NOT NULL,
    original TEXT
) STRICT;

-- Regions, ages, genders and the other lists of plain words.
CREATE TABLE revision_terms (
    revision_id INTEGER NOT NULL REFERENCES revisions,
    position INTEGER NOT NULL,
    list TEXT NOT NULL,
    term TEXT NOT NULL,
    PRIMARY KEY (revision_id, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE revision_points (
    revision_id INTEGER NOT NULL REFERENCES revisions,
    position INTEGER NOT NULL,
    lat REAL NOT NULL,
    lon REAL NOT NULL,
    PRIMARY KEY (revision_id, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE revision_sources (
    revision_id INTEGER NOT NULL REFERENCES revisions,
    position INTEGER NOT NULL,
    text TEXT NOT NULL,
    url TEXT,
    PRIMARY KEY (revision_id, position)
) STRICT, WITHOUT ROWID;

-- Columns of a scholar's own sheet.
CREATE TABLE revision_extras (
    revision_id INTEGER NOT NULL REFERENCES revisions,
    heading TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (revision_id, heading)
) STRICT, WITHOUT ROWID;

CREATE TABLE revision_warnings (
    revision_id INTEGER NOT NULL REFERENCES revisions,
    position INTEGER NOT NULL,
    field TEXT NOT NULL,
    message TEXT NOT NULL,
    PRIMARY KEY (revision_id, position)
) STRICT, WITHOUT ROWID;

-- What a field's file said when a correction parted from it, when a later import conflicted, or when the correction lapsed.
CREATE TABLE corrections (
    id INTEGER PRIMARY KEY NOT NULL,
    change_id INTEGER NOT NULL REFERENCES changes,
    record TEXT NOT NULL,
    field TEXT NOT NULL,
    upstream TEXT NOT NULL,
    kind TEXT NOT NULL
) STRICT;
CREATE INDEX corrections_by_record ON corrections (record);

CREATE TABLE figures (
    id INTEGER PRIMARY KEY NOT NULL,
    change_id INTEGER NOT NULL REFERENCES changes,
    record TEXT NOT NULL,
    sha256 TEXT NOT NULL REFERENCES blobs,
    media_type TEXT NOT NULL,
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    caption TEXT NOT NULL,
    credit TEXT NOT NULL
) STRICT;
CREATE INDEX figures_by_record ON figures (record);

CREATE TABLE figure_removals (
    figure_id INTEGER PRIMARY KEY NOT NULL REFERENCES figures,
    change_id INTEGER NOT NULL REFERENCES changes
) STRICT;

-- Every revision of every ruleset. The keeper's latest is current; failing one, the latest bundled.
CREATE TABLE rulesets (
    id INTEGER PRIMARY KEY NOT NULL,
    change_id INTEGER NOT NULL REFERENCES changes,
    name TEXT NOT NULL,
    revision TEXT NOT NULL,
    evidence TEXT,
    game TEXT NOT NULL,
    family TEXT NOT NULL,
    bundled INTEGER NOT NULL,
    text TEXT NOT NULL
) STRICT;
CREATE INDEX rulesets_by_name ON rulesets (name);
CREATE INDEX rulesets_by_evidence ON rulesets (evidence);

CREATE TABLE settings (
    id INTEGER PRIMARY KEY NOT NULL,
    change_id INTEGER NOT NULL REFERENCES changes,
    name TEXT NOT NULL,
    value TEXT NOT NULL
) STRICT;

-- Derived from the revisions, and rebuilt when the version of its method changes.
CREATE TABLE index_versions (
    name TEXT PRIMARY KEY NOT NULL,
    version INTEGER NOT NULL
) STRICT;

-- One row a revision. Words arrive already folded and cut, so the tokenizer only splits at spaces.
CREATE VIRTUAL TABLE search USING fts5(names, texts, content = '', tokenize = 'ascii');
-- A view of that index word by word, for checking it.
CREATE VIRTUAL TABLE search_words USING fts5vocab(search, instance);

-- Derived: at most one row, the catalogue as it stood after a change, so that a start need not read every record.
CREATE TABLE catalogue (
    change_id INTEGER PRIMARY KEY NOT NULL REFERENCES changes,
    crc32 INTEGER NOT NULL,
    bytes BLOB NOT NULL
) STRICT;

-- Nothing is overwritten.
CREATE TRIGGER changes_no_update BEFORE UPDATE ON changes BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER changes_no_delete BEFORE DELETE ON changes BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER blobs_no_update BEFORE UPDATE ON blobs BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER blobs_no_delete BEFORE DELETE ON blobs BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER files_no_update BEFORE UPDATE ON files BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER files_no_delete BEFORE DELETE ON files BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER revisions_no_update BEFORE UPDATE ON revisions BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER revisions_no_delete BEFORE DELETE ON revisions BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER revision_texts_no_update BEFORE UPDATE ON revision_texts BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER revision_texts_no_delete BEFORE DELETE ON revision_texts BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER revision_proofs_no_update BEFORE UPDATE ON revision_proofs BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER revision_proofs_no_delete BEFORE DELETE ON revision_proofs BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER revision_terms_no_update BEFORE UPDATE ON revision_terms BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER revision_terms_no_delete BEFORE DELETE ON revision_terms BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER revision_points_no_update BEFORE UPDATE ON revision_points BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER revision_points_no_delete BEFORE DELETE ON revision_points BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER revision_sources_no_update BEFORE UPDATE ON revision_sources BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER revision_sources_no_delete BEFORE DELETE ON revision_sources BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER revision_extras_no_update BEFORE UPDATE ON revision_extras BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER revision_extras_no_delete BEFORE DELETE ON revision_extras BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER revision_warnings_no_update BEFORE UPDATE ON revision_warnings BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER revision_warnings_no_delete BEFORE DELETE ON revision_warnings BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER corrections_no_update BEFORE UPDATE ON corrections BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER corrections_no_delete BEFORE DELETE ON corrections BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER figures_no_update BEFORE UPDATE ON figures BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER figures_no_delete BEFORE DELETE ON figures BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER figure_removals_no_update BEFORE UPDATE ON figure_removals BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER figure_removals_no_delete BEFORE DELETE ON figure_removals BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER rulesets_no_update BEFORE UPDATE ON rulesets BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER rulesets_no_delete BEFORE DELETE ON rulesets BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER settings_no_update BEFORE UPDATE ON settings BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER settings_no_delete BEFORE DELETE ON settings BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
