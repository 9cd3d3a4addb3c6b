//! Measures the detector on a file of secrets and one of look-alikes, each with `{"text": …}` on
//! every line. It lists the mistakes on stderr.
//!
//! `cargo run -p vouchsafe-screening --example measure -- SECRETS.jsonl LOOKALIKES.jsonl`

use std::error::Error;

use vouchsafe_screening::{find_secret, redact};

fn main() -> Result<(), Box<dyn Error>> {
    let paths = Vec::from_iter(std::env::args().skip(1));
    let [secrets, lookalikes] = paths.as_slice() else {
        return Err("Name two files: the secrets, and the look-alikes.".into());
    };
    for (path, are_secrets, verb) in [(secrets, true, "Caught"), (lookalikes, false, "Refused")] {
        let (mut found, mut all) = (0, 0);
        for line in std::fs::read_to_string(path)?.lines().filter(|line| !line.trim().is_empty()) {
            let row: serde_json::Value = serde_json::from_str(line)?;
            let text = row["text"].as_str().ok_or("A line has no `text`.")?;
            let is_found = find_secret(text).is_some();
            (found, all) = (found + u32::from(is_found), all + 1);
            match (are_secrets, is_found) {
                (true, false) => eprintln!("missed: {text:?}"),
                (false, true) => eprintln!("refused: {text:?}\n     as: {:?}", redact(text)),
                _ => {}
            }
        }
        println!("{verb} {found} of {all}: {:.1}%", f64::from(found) * 100.0 / f64::from(all));
    }
    Ok(())
}
