-- Facts that may disagree or repeat, as this laptop has guessed. Ids only.
CREATE TABLE pairs (
    older BLOB,
    newer BLOB,
    relation TEXT NOT NULL,
    PRIMARY KEY (older, newer)
) STRICT, WITHOUT ROWID;
CREATE INDEX pairs_by_newer ON pairs (newer);
CREATE TRIGGER forget_paired AFTER INSERT ON documents WHEN new.is_tombstone BEGIN
    DELETE FROM pairs WHERE older = new.id OR newer = new.id;
END;
