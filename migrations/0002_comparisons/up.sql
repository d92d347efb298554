-- A scholar's verdict on some words of a description. Places are bytes of the texts of `revision_id`.
CREATE TABLE reviews (
    id INTEGER PRIMARY KEY NOT NULL,
    change_id INTEGER NOT NULL REFERENCES changes,
    record TEXT NOT NULL,
    revision_id INTEGER NOT NULL REFERENCES revisions,
    -- The clause and then each passage of the quotation, as JSON: [{"start": 0, "end": 12}, ...].
    places TEXT NOT NULL,
    -- Null takes back the reviewer's earlier verdict.
    verdict TEXT,
    reviewer TEXT NOT NULL,
    reason TEXT NOT NULL,
    -- Covers the row and the record's review before it.
    checksum TEXT NOT NULL
) STRICT;
CREATE INDEX reviews_by_record ON reviews (record);

CREATE TRIGGER reviews_no_update BEFORE UPDATE ON reviews BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;
CREATE TRIGGER reviews_no_delete BEFORE DELETE ON reviews BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;

-- Derived: what the automatic comparison finds in each revision.
CREATE TABLE findings (
    id INTEGER PRIMARY KEY NOT NULL,
    revision_id INTEGER NOT NULL REFERENCES revisions,
    kind TEXT NOT NULL,
    rank INTEGER NOT NULL,
    quoted INTEGER NOT NULL,
    text TEXT NOT NULL,
    message TEXT NOT NULL
) STRICT;
-- Lets the audit be ordered and counted without reading any text.
CREATE INDEX findings_by_revision ON findings (revision_id, kind, rank);

-- Derived: hashes of a revision's two texts, to find one description over different quotations.
CREATE TABLE fingerprints (
    revision_id INTEGER PRIMARY KEY NOT NULL REFERENCES revisions,
    description INTEGER NOT NULL,
    quotation INTEGER NOT NULL
) STRICT;
CREATE INDEX fingerprints_by_description ON fingerprints (description);
