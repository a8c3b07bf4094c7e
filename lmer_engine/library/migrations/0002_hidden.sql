-- Songs from any source that the operator has hidden.
CREATE TABLE hidden (
    id TEXT PRIMARY KEY
);

CREATE TRIGGER song_hidden AFTER INSERT ON hidden BEGIN
    UPDATE revisions SET revision = random();
END;

CREATE TRIGGER song_unhidden AFTER DELETE ON hidden BEGIN
    UPDATE revisions SET revision = random();
END;
