-- The folders whose rule files this device follows: worktrees, and tools' folders in the home folder.
CREATE TABLE rule_roots (
    folder TEXT PRIMARY KEY,
    -- What a fact calls it, if its file is in this folder alone.
    key TEXT NOT NULL,
    is_worktree INTEGER NOT NULL,
    -- A hash of the files whose blocks were kept when it was last read. Null until it has been.
    basis INTEGER
) STRICT, WITHOUT ROWID;
-- What each of their files said when it was last read: hashes, never text.
CREATE TABLE rule_readings (
    folder TEXT,
    path TEXT,
    is_entry INTEGER NOT NULL,
    -- Null for a file that was not there.
    hash BLOB,
    -- Null if the file was too young for its stamp to be trusted.
    stamp INTEGER,
    marks BLOB NOT NULL,
    includes TEXT NOT NULL,
    PRIMARY KEY (folder, path)
) STRICT;
