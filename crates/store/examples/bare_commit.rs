//! The floor under a durable store, for `npm run bench`: one row in one synced commit.
//!
//! Commits each line of stdin to the database named by the first argument, and answers with the
//! milliseconds that it took, so that the caller can interleave it with other contenders.

use std::error::Error;
use std::time::Instant;

use rusqlite::Connection;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: bare_commit DATABASE")?;
    let database = Connection::open(path)?;
    database.pragma_update(None, "journal_mode", "WAL")?;
    database.execute_batch(
        "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
         CREATE TABLE IF NOT EXISTS lines (text TEXT NOT NULL)",
    )?;
    let mut insert = database.prepare("INSERT INTO lines VALUES (?1)")?;
    for line in std::io::stdin().lines() {
        let line = line?;
        let started = Instant::now();
        insert.execute([line])?;
        println!("{}", started.elapsed().as_secs_f64() * 1000.0);
    }
    Ok(())
}
