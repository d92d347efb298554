-- Derived: where a finding's words stand and the passages that they are set against, as JSON.
ALTER TABLE findings ADD COLUMN detail TEXT NOT NULL DEFAULT '';
