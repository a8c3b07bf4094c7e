BEGIN TRANSACTION;
CREATE TABLE songs (
    id           TEXT PRIMARY KEY,
    voters       INTEGER NOT NULL,
    disagreement REAL NOT NULL,       -- from 0 to 1
    reading      TEXT                 -- JSON; NULL until enough voters agree
);
INSERT INTO "songs" VALUES('e6dad6a58c4f',6,1.03112135587372644174e-01,'{"voters":6,"quadrant":"Q3","feeling":"sad or low","share":0.9,"valence":null,"arousal":null,"moods":["sad"]}');
CREATE TABLE state (
    serving     INTEGER NOT NULL,     -- a version's number; 0 is the shipped model
    rolled_back INTEGER NOT NULL,     -- 1 holds scheduled retraining
    trained_on  TEXT NOT NULL,        -- a digest of the votes at the last retraining
    tally       INTEGER NOT NULL,     -- changes with the songs table; 0 before the first tally
    summary     TEXT NOT NULL         -- JSON
);
INSERT INTO "state" VALUES(0,0,'lmer-e7343cf0 e9724b8b2fa9441bd90db47ef93fec9531068776cf677054e168d3cbf746c982 -2472784714930575470',4462301546336918296,'{"votes":7,"voters":6,"lyrics":2,"blind_votes":5,"agreement":1.0,"alpha":null,"alpha_valence":null,"alpha_arousal":null,"community_songs":1}');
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
INSERT INTO "versions" VALUES(1,1799043511,'lmer-e7343cf0','A fair test needs 3 voters and 30 lyrics with votes, and has 6 and 2.',7,1799043510,'-2472784714930575470',1.0,NULL,NULL,NULL,NULL);
COMMIT;
PRAGMA user_version = 1;
PRAGMA journal_mode = delete;
