-- The moods that LMER put in each file, which tells them from moods that someone else set.
CREATE TABLE written (
    path BLOB NOT NULL,
    song_id TEXT NOT NULL,
    moods TEXT NOT NULL,
    PRIMARY KEY (path, moods)
);

CREATE INDEX written_by_song ON written (song_id);
