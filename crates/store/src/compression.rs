//! Compresses documents and their projections, which are mostly the same JSON keys. Each is too
//! short to compress alone, so LZ4 starts from a dictionary.

use std::borrow::Cow;

use lz4_flex::block::{compress_with_dict, decompress_with_dict};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Result;

/// No document, tombstone or JSON begins with it.
const MARK: u8 = 1;
/// LZ4 can do no better, so a larger claim is damage, and is not allocated.
const BEST_RATIO: usize = 255;

/// Stored data depends on every byte. Another dictionary needs another mark.
const DICTIONARY: &[u8] = b"\
    \"scope\":{\"scope\":\"WORKFLOW\",\"workflow_id\":\"CROSS_PROJECT_WORKFLOW\"},\
    \"memory_type\":\"WORKFLOW_RULE\",\"topic\":\"DECISION_RATIONALE\",\"subject\":\"\
    TOOL_ENVIRONMENT_FACT\",\"tags\":[\"PREFERENCE\",\"cues\":[\"\"],\"applies_to\":{\"paths\":[\"\
    \"],\"commands\":[\"\"freshness\":{\"kind\":\"ttl\",\"ttl_seconds\":\
    {\"kind\":\"on_change\",\"recheck_ref\":\"\"basis\":{\"episodes\":[\"\"ties\":[{\"kind\":\"\
    \"lines\":[{\"project\":\"github.com/\",\"path\":\"CLAUDE.md\",\"mark\":\"AGENTS.md#L\
    \"supersedes\":\"\"replaced_by\":\"\"worded_on\":\"\",\"number\":2,\"parent\":\"\
    \"standing\":\"superseded\",\"action\":\"approved\",\"action\":\"confirmed\",\
    \"journal\":{\"kind\":\"episode\",\"at\":,\"speaker\":\"owner\"}},\"standing\":\"retired\",\
    \",\"scope\":{\"scope\":\"PROJECT\",\"project_id\":\"github.com/\
    \"},\"memory_type\":\"PROJECT_LEARNED_FACT\",\"freshness\":{\"kind\":\"manual\"},\
    \"provenance\":{}},\"author\":{\"agent\":\"claude-code\"},\"device\":\"\
    ,\"standing\":\"candidate\",\"action\":\"proposed\",\"actor\":{\"agent\":\"codex\"},\
    {\"standing\":\"candidate\",\"freshness\":{\"kind\":\"manual\"}}\
    \x06\x01\x02\x03\x02\x13\x02#\x02@\x02V\x02\x08\x15>!\x02#\x054\x01B\x02V\x08W\
    \x80\x01\x02\x7f\x00\x7f\x01\x7f\x04\x7f\x00\x7f\x00\x7f\x07|\x06format\x04head\x02id-revision/\
    \x04\x00|\x01\x03~\x01\x04\x04\x01\x7f\x13\x02\xc6\x04\x7f\
    \",\"principal\":{\"id\":\"\",\"number\":1,\"content\":{\"fact\":\"\
    .\",\"scope\":{\"scope\":\"GLOBAL_USER\"},\"memory_type\":\"USER_FACT\",\
    \"freshness\":{\"kind\":\"manual\"},\"private\":true,\
    \"provenance\":{\"source_class\":\"IMPORT\",\"source_ref\":\".jsonl#L\
    \",\"extraction_method\":\"jsonl\"}},\"author\":\"owner\",\"device\":\"\",\"created_at\":1\
    ,\"ordinal\":,\"standing\":\"verified\",\"verification\":{\"at\":1\
    ,\"verifier\":\"owner\",\"method\":\"OWNER\"},\"action\":\"imported\",\"actor\":\"owner\",\
    \"acted_on\":\"\",\"acted_at\":1{\"standing\":\"verified\",\"verification\":{\"at\":1\
    ,\"verifier\":\"owner\",\"method\":\"OWNER\"},\"freshness\":{\"kind\":\"manual\"},\
    \"private\":true}";

/// The mark, the plain length as a little-endian `u32`, and an LZ4 block.
pub(crate) fn compressed(plain: &[u8]) -> Vec<u8> {
    let length = (plain.len() as u32).to_le_bytes();
    [&[MARK][..], &length, &compress_with_dict(plain, DICTIONARY)].concat()
}

/// What 0.1.0 stored is plain. What is damaged stays as it is, for its reader to refuse.
pub(crate) fn plain(stored: &[u8]) -> Cow<'_, [u8]> {
    let decompressed = || {
        let (length, block) = stored.strip_prefix(&[MARK])?.split_first_chunk()?;
        let length = u32::from_le_bytes(*length) as usize;
        let plain = (length <= block.len() * BEST_RATIO)
            .then(|| decompress_with_dict(block, length, DICTIONARY).ok())??;
        (plain.len() == length).then_some(plain)
    };
    decompressed().map_or(stored.into(), Cow::Owned)
}

pub(crate) fn to_compressed_json(value: &impl Serialize) -> Result<Vec<u8>> {
    Ok(compressed(&serde_json::to_vec(value)?))
}

/// A column that [`to_compressed_json`] made.
pub(crate) fn compressed_json<T: DeserializeOwned>(
    row: &rusqlite::Row,
    column: usize,
) -> Result<T> {
    Ok(serde_json::from_slice(&plain(crate::database::blob(row, column)?))?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_dictionary_never_changes() {
        assert_eq!(blake3::hash(DICTIONARY).to_hex()[..16], *"6e4e241e7cb7f957");
    }

    #[test]
    fn anything_comes_back_whole() {
        let long = vec![b'a'; 4 << 20];
        for bytes in [&b""[..], &[MARK], &compressed(b"tea"), DICTIONARY, &long] {
            assert_eq!(plain(&compressed(bytes)), bytes);
        }
    }

    #[test]
    fn damage_is_passed_on_as_it_is() {
        let whole = compressed(DICTIONARY);
        let claims_gigabytes = [&[MARK, 255, 255, 255, 255], &whole[5..]].concat();
        for damaged in (0..whole.len()).map(|end| &whole[..end]).chain([&claims_gigabytes[..]]) {
            assert_eq!(plain(damaged), damaged);
        }
    }
}
