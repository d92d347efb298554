-- A scholar's verdict on a clause or a finding, or the end of an earlier one.
CREATE TABLE reviews (
    id INTEGER PRIMARY KEY NOT NULL,
    change_id INTEGER NOT NULL REFERENCES changes,
    record TEXT NOT NULL,
    revision_id INTEGER NOT NULL REFERENCES revisions,
    -- 'clause', or the kind of a finding.
    about TEXT,
    words TEXT,
    -- The place of the words and then of each passage of the quotation, as JSON: [{"start": 0, "end": 12}, ...].
    -- Places are bytes of the texts of `revision_id`. Words that stand in neither text have an empty one.
    places TEXT,
    -- What the finding said.
    finding TEXT,
    verdict TEXT,
    -- In a row without a verdict: which of the record's verdicts it retracts or clears, counted from 1.
    ends INTEGER CHECK ((ends IS NULL) = (verdict IS NOT NULL)),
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
