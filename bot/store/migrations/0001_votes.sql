CREATE TABLE meta (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

-- Whatever can be voted on. Times are Unix seconds.
CREATE TABLE lyrics (
    key            TEXT PRIMARY KEY,  -- keyed hash of a paste's fingerprint, or 'song-' and a song's id
    source         TEXT NOT NULL,     -- 'paste': handed over in a command, form or upload; or 'song'
    artist         TEXT,              -- these two for a song only
    title          TEXT,
    vector_version TEXT NOT NULL,
    vector         BLOB NOT NULL,     -- little-endian 64-bit floats
    expires_at     INTEGER            -- when it goes, unless it has a vote; NULL for never
);

CREATE INDEX lyrics_by_expiry ON lyrics (expires_at);

CREATE TABLE votes (
    voter    TEXT NOT NULL,           -- keyed hash of the user's id
    lyric    TEXT NOT NULL REFERENCES lyrics (key),
    server   TEXT,                    -- keyed hash of the server's id; NULL outside servers
    quadrant TEXT NOT NULL CHECK (quadrant IN ('Q1', 'Q2', 'Q3', 'Q4')),
    valence  REAL CHECK (valence BETWEEN -4 AND 4),
    arousal  REAL CHECK (arousal BETWEEN -4 AND 4),
    -- The model's answer, which the voter had seen; NULL for a blind vote.
    shown    TEXT CHECK (shown IN ('Q1', 'Q2', 'Q3', 'Q4')),
    voted_at INTEGER NOT NULL,
    PRIMARY KEY (voter, lyric)
);

CREATE INDEX votes_by_lyric ON votes (lyric);

-- What managers chose with /settings.
CREATE TABLE servers (
    key      TEXT PRIMARY KEY,        -- keyed hash of the server's id
    explicit TEXT NOT NULL CHECK (explicit IN ('age-restricted', 'everywhere', 'nowhere')),
    private  INTEGER NOT NULL
);
