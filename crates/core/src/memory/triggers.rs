//! The checks of what brings a fact up: its cues, paths and commands.

use vouchsafe_crdt::{AppliesTo, Content, fold};

use crate::Result;
use crate::memory::text::prose;
use crate::refusal::DraftRefusal;

pub(crate) fn checked_cues(cues: &[String]) -> Result<Vec<String>> {
    let (count, bytes) = (Content::MAX_CUES, Content::MAX_CUE_BYTES);
    let too_many = DraftRefusal::TooManyCues { count, bytes };
    let mut kept: Vec<String> = Vec::new();
    for cue in cues {
        let Some(cue) = prose("cues", &on_one_line(cue), bytes)? else { continue };
        if !kept.iter().any(|other| fold(other) == fold(&cue)) {
            kept.push(cue);
        }
        if kept.len() > count || kept.iter().map(String::len).sum::<usize>() > bytes {
            return Err(too_many.into());
        }
    }
    Ok(kept)
}

pub(crate) fn checked_applies_to(applies_to: &AppliesTo) -> Result<AppliesTo> {
    Ok(AppliesTo {
        paths: checked_list(&applies_to.paths, checked_glob)?,
        commands: checked_list(&applies_to.commands, |command| Ok(on_one_line(command)))?,
    })
}

fn checked_list(entries: &[String], tidy: fn(&str) -> Result<String>) -> Result<Vec<String>> {
    let mut kept = Vec::new();
    for entry in entries {
        let Some(entry) = prose("applies_to", entry, AppliesTo::MAX_ENTRY_BYTES)? else { continue };
        let entry = tidy(&entry)?;
        if !kept.contains(&entry) {
            kept.push(entry);
        }
        if kept.len() > AppliesTo::MAX_ENTRIES {
            return Err(DraftRefusal::TooManyTriggers { limit: AppliesTo::MAX_ENTRIES }.into());
        }
    }
    Ok(kept)
}

/// With forward slashes, so that it means the same on every laptop.
fn checked_glob(typed: &str) -> Result<String> {
    let glob = typed.replace('\\', "/");
    let glob = glob.trim_start_matches("./");
    let has_drive = glob.as_bytes().get(1) == Some(&b':');
    let leaves_project =
        has_drive || glob.starts_with("~/") || glob.split('/').any(|it| it == "..");
    if leaves_project || glob.is_empty() || glob.contains('\n') {
        return Err(DraftRefusal::PathOutsideProject.into());
    }
    Ok(glob.to_owned())
}

fn on_one_line(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(all: &[&str]) -> Vec<String> {
        all.iter().map(|one| (*one).to_owned()).collect()
    }

    #[test]
    fn cues_are_kept_once_and_within_their_limits() {
        let typed = texts(&["add a  package", " ", "Add a package", "install\nit"]);
        assert_eq!(checked_cues(&typed).unwrap(), ["add a package", "install it"]);
        assert!(checked_cues(&texts(&["a", "b", "c", "d", "e", "f", "g"])).is_err());
        assert!(checked_cues(&["long ".repeat(50), "wide ".repeat(50)]).is_err());
    }

    #[test]
    fn a_path_means_the_same_on_every_laptop() {
        assert_eq!(checked_glob(r".\src\api\*.ts").unwrap(), "src/api/*.ts");
        for outside in ["../other/**", r"C:\code\app", "~/notes", "./"] {
            assert!(checked_glob(outside).is_err(), "{outside}");
        }
    }
}
