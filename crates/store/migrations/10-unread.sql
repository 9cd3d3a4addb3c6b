-- What the owner's agent has yet to read for lessons: their turns, and facts without cues.
CREATE TABLE unread (
    memory BLOB PRIMARY KEY,
    scope TEXT NOT NULL,
    is_turn INTEGER NOT NULL,
    at INTEGER NOT NULL,
    -- When the `learn` prompt last gave it out. Nothing says whether that agent went on to read it.
    offered_at INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;
CREATE TRIGGER forget_unread AFTER INSERT ON documents WHEN new.is_tombstone BEGIN
    DELETE FROM unread WHERE memory = new.id;
END;
CREATE TRIGGER drop_unread AFTER DELETE ON documents BEGIN
    DELETE FROM unread WHERE memory = old.id;
END;
