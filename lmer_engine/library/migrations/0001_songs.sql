-- Songs beyond the catalogue. No lyric is stored. Times are Unix seconds.
CREATE TABLE songs (
    id             TEXT PRIMARY KEY,
    title          TEXT NOT NULL,
    artist         TEXT NOT NULL,
    source         TEXT NOT NULL,     -- 'lrclib'
    origin         TEXT NOT NULL,     -- where the source keeps it: LRCLIB's id
    state          TEXT NOT NULL,     -- 'waiting' for the operator, or 'approved' for search
    fingerprint    TEXT NOT NULL,     -- a hash of the lyric, which shows whether it has changed
    vector_version TEXT NOT NULL,
    vector         BLOB NOT NULL,     -- little-endian 32-bit floats
    words          TEXT NOT NULL,     -- a few single words, with spaces between
    explicit       INTEGER NOT NULL,
    kept_at        INTEGER NOT NULL
);

CREATE INDEX songs_by_state ON songs (state);

-- A number that changes whenever a state's songs do, so that a running bot can tell cheaply.
CREATE TABLE revisions (
    state    TEXT PRIMARY KEY,
    revision INTEGER NOT NULL
);

INSERT INTO revisions VALUES ('waiting', 0), ('approved', 0);

CREATE TRIGGER song_added AFTER INSERT ON songs BEGIN
    UPDATE revisions SET revision = random() WHERE state = new.state;
END;

CREATE TRIGGER song_changed AFTER UPDATE ON songs BEGIN
    UPDATE revisions SET revision = random() WHERE state IN (old.state, new.state);
END;

CREATE TRIGGER song_removed AFTER DELETE ON songs BEGIN
    UPDATE revisions SET revision = random() WHERE state = old.state;
END;
