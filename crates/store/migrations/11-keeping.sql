-- The documents of an area that this laptop is to erase, once one that keeps it has taken them.
CREATE TABLE leaving (
    area BLOB NOT NULL,
    id BLOB NOT NULL,
    PRIMARY KEY (area, id)
) STRICT, WITHOUT ROWID;
-- Memories that were erased here with no tombstone, for the pages that the mirror has left behind.
CREATE TABLE mirror_erased (memory BLOB PRIMARY KEY, change INTEGER NOT NULL) STRICT, WITHOUT ROWID;
