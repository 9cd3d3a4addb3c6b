//! Paths to Vouchsafe's own programs that still hold after an upgrade.

mod copy;

use std::env::consts::EXE_SUFFIX;
use std::env::{self};
use std::path::{Component, Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fs, io};

use vouchsafe_core::refusal::ClientsRefusal;
use vouchsafe_core::{Error, Result};
use vouchsafe_platform::as_typed;

use self::copy::{LastingCopy, Origin};
use crate::file::shown;

/// Where package managers keep links. An app that was started from the desktop may have none of
/// them on its `PATH`.
const LINK_FOLDERS: [&str; 7] = [
    "~/.local/bin",
    "~/bin",
    "~/.nix-profile/bin",
    "/opt/homebrew/bin",
    "/usr/local/bin",
    "/usr/bin",
    "/run/current-system/sw/bin",
];
/// What installers call the link to the version in use.
const VERSION_LINKS: [&str; 2] = ["current", "latest"];
const MAX_LINKS: usize = 40;
/// A file beside the command in the npm package, the plugin and the bundle.
const CARRIED: &str = "CARRIED";

/// The path by which to start the running program later: its AppImage, else a link that leads to
/// it, else the program itself.
pub fn stable_path() -> Result<PathBuf> {
    let running = running_program()?;
    Ok(app_image(&running).unwrap_or_else(|| through_a_link(&running)))
}

/// The like for the `vouchsafe` command, which is installed beside the app. If that place will not
/// last, the command is copied into the folder `vault`.
pub fn bridge_path(vault: &Path) -> Result<PathBuf> {
    let (bridge, copy) = (installed_bridge()?, LastingCopy::in_vault(vault));
    if !is_fleeting(&bridge) {
        return Ok(through_a_link(&bridge));
    }
    offer(&bridge, &copy)?;
    Ok(copy.path)
}

/// Brings that copy up to date after an upgrade, if there is one. Says whether the running
/// program is the copy that has just been replaced.
pub fn refresh_bridge_copy(vault: &Path) -> Result<bool> {
    let copy = LastingCopy::in_vault(vault);
    let Ok(real) = vouchsafe_platform::real_path(&copy.path) else { return Ok(false) };
    let bridge = installed_bridge()?;
    if bridge != real {
        return offer(&bridge, &copy).map(|()| false);
    }
    // Only the upgraded program knows its version, and any of its commands offers it.
    let Some(upgraded) = copy.upgraded_origin() else { return Ok(false) };
    let mut command = Command::new(&upgraded);
    command.arg("--home").arg(vault).args(["completions", "bash"]);
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    command.status().map_err(|error| failed(&upgraded, &error))?;
    Ok(copy.upgraded_origin().is_none())
}

fn offer(bridge: &Path, copy: &LastingCopy) -> Result<()> {
    let offered = Origin::of(bridge, env!("CARGO_PKG_VERSION"));
    offered.and_then(|it| copy.keep(&it)).map_err(|error| failed(&copy.path, &error))
}

/// The files of that copy.
pub(crate) fn files_of_copy(vault: &Path) -> Vec<PathBuf> {
    LastingCopy::in_vault(vault).files()
}

/// The running program's file, or the one that an upgrade has put in its place.
pub fn running_program() -> Result<PathBuf> {
    let program = env::current_exe().map_err(|error| failed(Path::new("Vouchsafe"), &error))?;
    // Linux marks the path of a program whose file an upgrade has replaced meanwhile.
    let replaced = program.to_str().and_then(|path| path.strip_suffix(" (deleted)"));
    let program = replaced.map_or(program.as_path(), Path::new);
    vouchsafe_platform::real_path(program).map_err(|error| failed(program, &error))
}

fn installed_bridge() -> Result<PathBuf> {
    let running = running_program()?;
    let is_the_app = running.file_stem().is_some_and(|name| name == "vouchsafe-desktop");
    Ok(if is_the_app { running.with_file_name(bridge_name()) } else { running })
}

fn bridge_name() -> String {
    format!("vouchsafe{EXE_SUFFIX}")
}

/// The variables are inherited, so in the terminal of an editor that is an AppImage they are the
/// editor's.
fn app_image(program: &Path) -> Option<PathBuf> {
    let image = PathBuf::from(env::var_os("APPIMAGE")?);
    let mount = env::var_os("APPDIR").and_then(|mount| vouchsafe_platform::real_path(mount).ok());
    let is_inside = match mount {
        Some(mount) => program.starts_with(mount),
        None => program.iter().any(|part| part.to_string_lossy().starts_with(".mount_")),
    };
    is_inside.then_some(image)
}

/// An AppImage is mounted anew at each start, as is a downloaded macOS app that was never moved.
/// A package may be in npx's cache, or in a folder that is named for its version or for Node's.
fn is_fleeting(program: &Path) -> bool {
    app_image(program).is_some()
        || program.iter().any(|part| part == "AppTranslocation")
        || program.with_file_name(CARRIED).exists()
}

/// An upgrade points a link elsewhere, and removes what it led to.
fn through_a_link(real: &Path) -> PathBuf {
    let name = real.file_name().unwrap_or_default();
    let on_path: Vec<_> = env::var_os("PATH").iter().flat_map(env::split_paths).collect();
    let as_started = started_as(&on_path).into_iter().flat_map(|started| {
        let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
        let links = std::iter::successors(Some(started), next).take(MAX_LINKS);
        links.flat_map(|link| [link.with_file_name(name), link])
    });
    let usual = LINK_FOLDERS.iter().map(|folder| as_typed(Path::new(folder)));
    let in_folders = on_path.iter().cloned().chain(usual).map(|folder| folder.join(name));
    let by_version = real.ancestors().skip(1).flat_map(|version| {
        let within = real.strip_prefix(version).unwrap_or(real);
        VERSION_LINKS.map(|link| version.with_file_name(link).join(within))
    });
    // Homebrew's, in whichever prefix, for a program that it has not linked onto the path.
    let cellar = real.ancestors().nth(4).filter(|folder| folder.ends_with("Cellar"));
    let by_formula = cellar.zip(real.ancestors().nth(3).and_then(Path::file_name));
    let by_formula = by_formula
        .map(|(cellar, formula)| cellar.with_file_name("opt").join(formula).join("bin").join(name));
    let leads_there =
        |path: &PathBuf| vouchsafe_platform::real_path(path).is_ok_and(|end| end == real);
    let candidates = as_started.chain(in_folders).chain(by_version).chain(by_formula);
    // Where `/bin` leads to `/usr/bin`, it is only an older name for the same place.
    let below_usr = real.strip_prefix("/usr").map(|below| Path::new("/").join(below)).ok();
    let is_itself = |path: &PathBuf| path == real || Some(path) == below_usr.as_ref();
    let mut links = candidates.filter_map(|path| tidy(&path)).filter(|path| !is_itself(path));
    links.find(leads_there).unwrap_or_else(|| real.to_owned())
}

fn started_as(on_path: &[PathBuf]) -> Option<PathBuf> {
    let word = PathBuf::from(env::args_os().next()?);
    match word.components().count() {
        1 => on_path.iter().map(|folder| folder.join(&word)).find(|path| path.is_file()),
        _ => Some(word),
    }
}

/// Absolute and without `..`, with the links after the last `..` unresolved.
fn tidy(path: &Path) -> Option<PathBuf> {
    let mut tidied = PathBuf::new();
    for part in std::path::absolute(path).ok()?.components() {
        tidied.push(part);
        if part == Component::ParentDir {
            tidied = vouchsafe_platform::real_path(tidied).ok()?;
        }
    }
    Some(tidied)
}

fn failed(path: &Path, error: &io::Error) -> Error {
    ClientsRefusal::NoLastingPath { path: shown(path), cause: error.into() }.into()
}
