-- The moods that the voter chose, with spaces between; NULL for none.
ALTER TABLE votes ADD COLUMN moods TEXT;

-- Voters whose votes count for nothing.
CREATE TABLE blocked (
    voter TEXT PRIMARY KEY            -- keyed hash of the user's id
);

-- Members who turned personal moods on. Their taste is worked out from their votes when needed.
CREATE TABLE listeners (
    voter TEXT PRIMARY KEY            -- keyed hash of the user's id
);

-- What members sent with /report, until the operator closes it.
CREATE TABLE reports (
    number   INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused, so an old button hits no new report
    reporter TEXT NOT NULL,           -- keyed hash of the user's id
    text     TEXT NOT NULL,
    song     TEXT,                    -- the name of the song that it is about
    song_id  TEXT,                    -- NULL unless that name is surely a known song's
    made_at  INTEGER NOT NULL
);
