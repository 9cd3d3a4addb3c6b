-- What has been read of clients' past conversations. None of it is their text.
CREATE TABLE history_files (path TEXT PRIMARY KEY, bookmark TEXT NOT NULL) STRICT;
-- A hash of each turn, which outlives its episode, so that no turn is read twice.
CREATE TABLE history_turns (key BLOB PRIMARY KEY, memory BLOB NOT NULL) STRICT, WITHOUT ROWID;
