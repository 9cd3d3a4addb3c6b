//! Counts the texts that are marked as risks, and lists the mistakes on stderr.
//!
//! `cargo run -p vouchsafe-screening --example risks -- FILE…`
//!
//! A `.tsv` file is like `tests/risks/after.tsv`. Any other has a `fact` and perhaps a `topic` in
//! the JSON of each line, as an export has, and is taken to hold no risk.

use std::collections::BTreeMap;
use std::error::Error;

use vouchsafe_screening::find_risks;

fn main() -> Result<(), Box<dyn Error>> {
    let mut counts = BTreeMap::<_, (u32, u32)>::new();
    for path in std::env::args().skip(1) {
        for line in std::fs::read_to_string(&path)?.lines().filter(|line| !line.trim().is_empty()) {
            let (set, is_risky, texts) = match Vec::from_iter(line.splitn(3, '\t'))[..] {
                [language, label, text] if path.ends_with(".tsv") => (
                    format!("{path}, {language}"),
                    label != "none",
                    vec![text.replace("\\n", "\n")],
                ),
                _ => {
                    let row: serde_json::Value = serde_json::from_str(line)?;
                    let texts =
                        ["fact", "topic"].map(|field| row[field].as_str().map(String::from));
                    (path.clone(), false, texts.into_iter().flatten().collect())
                }
            };
            let found = find_risks(texts.iter().map(String::as_str));
            if found.is_empty() == is_risky {
                eprintln!("{found:?}: {texts:?}");
            }
            let (marked, all) = counts.entry((set, is_risky)).or_default();
            (*marked, *all) = (*marked + u32::from(!found.is_empty()), *all + 1);
        }
    }
    for ((set, is_risky), (marked, all)) in counts {
        println!(
            "{set}, {}: marked {marked} of {all}",
            if is_risky { "risky" } else { "ordinary" }
        );
    }
    Ok(())
}
