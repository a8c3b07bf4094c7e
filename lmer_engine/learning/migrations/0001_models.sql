-- What has been learnt from votes. Nothing here names a voter or a server. Times are Unix seconds.
CREATE TABLE versions (
    number          INTEGER PRIMARY KEY,
    made_at         INTEGER NOT NULL,
    shipped         TEXT NOT NULL,    -- the shipped model that it was fitted beside
    reason          TEXT NOT NULL,    -- why it was promoted, or why not
    votes           INTEGER NOT NULL,
    last_vote_at    INTEGER NOT NULL,
    withdrawals     TEXT NOT NULL,    -- changes whenever votes are deleted or stop counting
    step            REAL NOT NULL,    -- how far it went from the shipped heads to the fitted ones
    reference_score REAL,
    held_out_score  REAL,
    rival_score     REAL,
    heads           BLOB              -- an .npz file; NULL if it was not promoted
);

-- The last tally of each song that has votes.
CREATE TABLE songs (
    id           TEXT PRIMARY KEY,
    voters       INTEGER NOT NULL,
    disagreement REAL NOT NULL,       -- from 0 to 1
    reading      TEXT                 -- JSON; NULL until enough voters agree
);

-- One row.
CREATE TABLE state (
    serving     INTEGER NOT NULL,     -- a version's number; 0 is the shipped model
    rolled_back INTEGER NOT NULL,     -- 1 holds scheduled retraining
    trained_on  TEXT NOT NULL,        -- a digest of the votes at the last retraining
    tally       INTEGER NOT NULL,     -- changes with the songs table; 0 before the first tally
    summary     TEXT NOT NULL         -- JSON
);

INSERT INTO state VALUES (0, 0, '', 0, '{}');
