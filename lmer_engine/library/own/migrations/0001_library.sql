-- The user's own songs. No lyric is stored. Paths are the file system's bytes.

-- What `lmer library add` was given.
CREATE TABLE roots (
    path BLOB PRIMARY KEY
);

-- What `lmer library remove` took out of a root that stays.
CREATE TABLE left_out (
    path BLOB PRIMARY KEY
);

CREATE TABLE files (
    id       INTEGER PRIMARY KEY,
    path     BLOB NOT NULL UNIQUE,
    is_audio INTEGER NOT NULL,
    identity TEXT NOT NULL,  -- outlives a move
    mount    BLOB NOT NULL,  -- where its drive was mounted
    stamp    TEXT,           -- changes with the file or its lyric files; NULL until wholly read
    problem  TEXT            -- why the file could not be read
);

-- A file's one song, or a table's rows.
CREATE TABLE songs (
    file     INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
    key      BLOB NOT NULL,     -- a hash of all that the file says of the song
    scan     INTEGER NOT NULL,  -- the scan that last saw it
    name_id  TEXT NOT NULL,     -- the id that its names alone give
    title    TEXT NOT NULL,
    artist   TEXT NOT NULL,     -- empty if not known
    year     INTEGER,
    genres   TEXT NOT NULL,     -- with spaces between
    seconds  REAL,
    explicit INTEGER NOT NULL,  -- by its title
    in_table INTEGER NOT NULL,
    digest   BLOB,              -- a hash of its lyric; NULL if it has none
    problem  TEXT,              -- why the row could not be read
    UNIQUE (file, key)
);

-- One for each distinct text, however many files hold it.
CREATE TABLE readings (
    digest         BLOB PRIMARY KEY,
    vector_version TEXT NOT NULL,
    refusal        TEXT,     -- why it has no vector
    fingerprint    TEXT,     -- a hash of its words, the same with and without times
    vector         BLOB,     -- little-endian 32-bit floats
    words          TEXT,     -- a few single words, with spaces between
    explicit       INTEGER
);

-- What LRCLIB said of songs that have no lyric of their own.
CREATE TABLE fetched (
    name_id  TEXT PRIMARY KEY,
    digest   BLOB,
    problem  TEXT,
    asked_at INTEGER NOT NULL  -- Unix seconds
);

-- Each song with its reading, or with the reason that it has none.
CREATE VIEW outcomes AS
SELECT
    songs.file, songs.rowid AS serial, path, identity, is_audio, in_table, songs.name_id, title,
    artist, year, genres, seconds, vector_version, fingerprint, vector, words,
    songs.explicit OR readings.explicit AS explicit,
    coalesce(
        songs.problem, refusal, fetched.problem,
        iif(readings.digest IS NULL, 'It has no lyrics.', NULL)
    ) AS problem
FROM songs
JOIN files ON files.id = songs.file
LEFT JOIN fetched ON songs.digest IS NULL AND fetched.name_id = songs.name_id
LEFT JOIN readings ON readings.digest = coalesce(songs.digest, fetched.digest);

-- Changes whenever the songs do, so that a running bot can tell cheaply.
CREATE TABLE revision (
    number INTEGER NOT NULL
);

INSERT INTO revision VALUES (0);
