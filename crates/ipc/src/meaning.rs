//! Similarities on the wire, and how long a search waits for them.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use vouchsafe_core::Result;
use vouchsafe_core::recall::Similarities;
use vouchsafe_platform::lock;

/// Enough to load the model again, and too little for a person to notice.
const PATIENCE: Duration = Duration::from_millis(300);
/// After so many late answers in a row, searches do without the service for a while.
const MAX_LATE_ANSWERS: u32 = 2;
const REST: Duration = Duration::from_secs(5);

/// Two bytes a memory: as JSON, 100,000 would take longer to parse than to work out.
pub fn encode_similarities(answer: Result<Similarities>) -> serde_json::Result<Vec<u8>> {
    let heading = |found: &Similarities| (found.by_row.len(), found.cues_by_row.len(), found.need);
    let mut bytes = serde_json::to_vec(&answer.as_ref().map(heading))?;
    bytes.push(b'\n');
    for cosines in answer.into_iter().flat_map(|found| [found.by_row, found.cues_by_row]) {
        bytes.reserve(size_of_val(&cosines[..]));
        cosines.iter().for_each(|cosine| bytes.extend_from_slice(&cosine.to_le_bytes()));
    }
    Ok(bytes)
}

pub(crate) fn decode(stream: impl Read) -> io::Result<Option<Similarities>> {
    let (mut reader, mut line) = (BufReader::new(stream), String::new());
    reader.read_line(&mut line)?;
    let Ok((rows, cue_rows, need)) = serde_json::from_str::<Result<_>>(&line)? else {
        return Ok(None);
    };
    let mut cosines = |rows: u32| -> io::Result<Vec<i16>> {
        let mut bytes = vec![0; rows as usize * size_of::<i16>()];
        reader.read_exact(&mut bytes)?;
        Ok(bytes.as_chunks().0.iter().map(|pair| i16::from_le_bytes(*pair)).collect())
    };
    Ok(Some(Similarities { by_row: cosines(rows)?, cues_by_row: cosines(cue_rows)?, need }))
}

/// Keeps a service that has hung from costing each search the whole wait.
#[derive(Debug, Default)]
pub(crate) struct Lateness(Mutex<Option<(u32, Instant)>>);

impl Lateness {
    pub fn ask(
        &self,
        within: impl FnOnce(Duration) -> io::Result<Option<Similarities>>,
    ) -> Option<Similarities> {
        let mut late = lock(&self.0);
        if late.is_some_and(|(times, last)| times >= MAX_LATE_ANSWERS && last.elapsed() < REST) {
            return None;
        }
        let answer = within(PATIENCE);
        *late = answer.is_err().then(|| (late.map_or(1, |(times, _)| times + 1), Instant::now()));
        answer.ok()?
    }
}
