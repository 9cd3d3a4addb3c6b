//! Has the linker pack the command's relocations, where it is known to be able to. Unpacked, they
//! are a fifth of a bridge's memory, and are all read at each start.

use std::env::var;
use std::process::Command;

const FIRST_GLIBC_WITH_RELR: [u32; 2] = [2, 36];

fn main() {
    println!("cargo:rerun-if-changed=build.rs");
    if var("TARGET").is_ok_and(|t| t.ends_with("linux-gnu") && var("HOST") == Ok(t))
        && glibc_version().is_some_and(|version| version >= FIRST_GLIBC_WITH_RELR)
    {
        println!("cargo:rustc-link-arg-bins=-Wl,-z,pack-relative-relocs");
    }
}

fn glibc_version() -> Option<[u32; 2]> {
    let printed = Command::new("getconf").arg("GNU_LIBC_VERSION").output().ok()?.stdout;
    let printed = String::from_utf8(printed).ok()?;
    let mut numbers = printed.trim().strip_prefix("glibc ")?.split('.').map(str::parse);
    Some([numbers.next()?.ok()?, numbers.next()?.ok()?])
}
