-- The moods that the voter chose, with spaces between; NULL for none.
ALTER TABLE votes ADD COLUMN moods TEXT;

-- Voters whose votes count for nothing.
CREATE TABLE blocked (
    voter TEXT PRIMARY KEY            -- keyed hash of the user's id
);
