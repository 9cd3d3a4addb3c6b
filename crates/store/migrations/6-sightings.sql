-- Where this device has seen that a fact's files differ from what was verified at `verified_at`:
-- a worktree, or a file that is named in full. It is expected in a worktree that already lacked
-- what the fact names when it was verified.
CREATE TABLE seen_stale (
    memory BLOB,
    place TEXT,
    verified_at INTEGER NOT NULL,
    state TEXT NOT NULL,
    is_expected INTEGER NOT NULL,
    PRIMARY KEY (memory, place)
) STRICT, WITHOUT ROWID;
-- When this device first saw a verification that is dated in the future. Its time to live counts
-- from then. `has_run_out` is set once that has passed by the same clock.
CREATE TABLE seen_early (
    memory BLOB PRIMARY KEY,
    verified_at INTEGER NOT NULL,
    seen_at INTEGER NOT NULL,
    has_run_out INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE TRIGGER forget_sightings AFTER INSERT ON documents WHEN new.is_tombstone BEGIN
    DELETE FROM seen_stale WHERE memory = new.id;
    DELETE FROM seen_early WHERE memory = new.id;
END;
