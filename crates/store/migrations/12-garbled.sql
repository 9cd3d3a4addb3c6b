-- 1 once a client has failed on a batch with it, and one more for each run that failed on it alone.
ALTER TABLE unread ADD COLUMN failures INTEGER NOT NULL DEFAULT 0;
