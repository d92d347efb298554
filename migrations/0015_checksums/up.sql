-- These rows are in no seal, so each has a hash of its own columns, by which `verify` notices a changed byte.
ALTER TABLE selections ADD COLUMN checksum TEXT;
ALTER TABLE selection_marks ADD COLUMN checksum TEXT;
ALTER TABLE work_in_progress ADD COLUMN checksum TEXT;
