// A Rust that compiles for Windows and macOS on Linux, from conda-forge and with nothing of
// Microsoft's or Apple's SDKs.

import { cpSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { targetFolder } from "../lib/build.js";
import { answerOf, run, stop } from "../lib/commands.js";
import { has } from "../lib/tools.js";

/** conda-forge has no standard library for macOS in 1.95. */
const RUST = "1.96.0";
const HOST = "x86_64-unknown-linux-gnu";
/** What is released. Nothing can be linked for these here. */
export const LINTED = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];
/** What runs under Wine. */
export const MINGW = "x86_64-pc-windows-gnu";

export const CROSS = join(targetFolder(), "cross");
const PREFIX = join(CROSS, "rust");
const RUSTLIB = join(PREFIX, "lib", "rustlib");

/** From here on, `cargo` is that Rust's, and builds into a folder of its own. */
export function useCrossToolchain() {
  if (!existsSync(join(PREFIX, "bin", "rustc"))) install();
  process.env.PATH = [join(PREFIX, "bin"), process.env.PATH].join(delimiter);
  process.env.CARGO_TARGET_DIR = CROSS;
  // For three targets, its caches would take many gigabytes.
  process.env.CARGO_INCREMENTAL = "0";
  useStandInsForC();
  useLld();
  if (!existsSync(join(RUSTLIB, MINGW))) buildStandardLibrary();
}

function install() {
  const parts = ["rust", "rust-src", ...[HOST, ...LINTED].map((target) => `rust-std-${target}`)];
  fromCondaForge(
    PREFIX,
    parts.map((part) => `${part}=${RUST}`),
  );
}

/**
 * @param {string} prefix
 * @param {string[]} packages With any flags.
 */
export function fromCondaForge(prefix, packages) {
  if (!has("micromamba")) {
    stop("This needs micromamba on the PATH. Install it from https://mamba.readthedocs.io, then try again.");
  }
  rmSync(prefix, { recursive: true, force: true });
  const channel = ["--override-channels", "--channel", "conda-forge", "--no-deps"];
  run(["micromamba", "create", "--yes", "--quiet", "--prefix", prefix, ...channel, ...packages]);
}

/** Clippy links nothing, so the C of dependencies need only seem to compile. */
function useStandInsForC() {
  const compiler = shellScript(
    "empty-cc",
    `for word; do
  [ "$last" = -o ] && : > "$word"
  case $word in -Fo*) : > "\${word#-Fo}" ;; esac
  last=$word
done`,
  );
  const archiver = shellScript(
    "empty-ar",
    `for word; do
  case $word in *.a | *.lib) printf '!<arch>\\n' > "\${word#-out:}"; exit ;; esac
done`,
  );
  process.env.CC_MASM_ASM = compiler;
  for (const target of LINTED) {
    process.env[`CC_${target}`] = process.env[`CXX_${target}`] = compiler;
    process.env[`AR_${target}`] = archiver;
  }
}

/**
 * MinGW's own linker takes many times as long. Wine starts a program sooner if it can map its pages.
 * Some of iroh's crates are also DLLs, which nothing loads, and which could not be linked: they
 * have more symbols than a DLL can export.
 */
function useLld() {
  const fileOf = (/** @type {string} */ name) =>
    answerOf(["x86_64-w64-mingw32-gcc", `-print-file-name=${name}`]).trim();
  const [start, gcc] = [fileOf("crt2.o"), fileOf("libgcc.a")];
  process.env.CARGO_TARGET_X86_64_PC_WINDOWS_GNU_LINKER = shellScript(
    "link",
    `for word; do
  case $last$word in -o*.dll) : > "$word"; exit ;; esac
  last=$word
done
exec "${join(RUSTLIB, HOST, "bin", "rust-lld")}" -flavor gnu "${start}" "$@" \\
  -L"${dirname(start)}" -L"${dirname(gcc)}" --file-alignment=4096`,
  );
}

/** conda-forge has none for MinGW. Built once and optimised, it then serves as rustup's would. */
function buildStandardLibrary() {
  const work = join(CROSS, "std");
  const lib = join(work, MINGW, "lib");
  mkdirSync(lib, { recursive: true });
  const manifest = join(work, "Cargo.toml");
  writeFileSync(join(work, "lib.rs"), "");
  writeFileSync(
    manifest,
    '[package]\nname = "empty"\nedition = "2024"\n[lib]\npath = "lib.rs"\n[workspace]\n',
  );
  const unstable = ["env", "RUSTC_BOOTSTRAP=1", `CARGO_TARGET_DIR=${join(work, "target")}`];
  const build = ["cargo", "build", "--release", "--manifest-path", manifest, "--target", MINGW];
  run([...unstable, ...build, "-Zbuild-std=std,panic_unwind,test"]);

  const built = join(work, "target", MINGW, "release", "deps");
  for (const name of readdirSync(built).filter((name) => /^lib(?!empty).*\.(rlib|rmeta)$/.test(name))) {
    cpSync(join(built, name), join(lib, name));
  }
  for (const name of ["rsbegin", "rsend"]) {
    const source = join(RUSTLIB, "src", "rust", "library", "rtstartup", `${name}.rs`);
    run([...unstable, "rustc", "--target", MINGW, "--emit=obj", "-o", join(lib, `${name}.o`), source]);
  }
  renameSync(join(work, MINGW), join(RUSTLIB, MINGW));
  rmSync(work, { recursive: true });
}

/**
 * @param {string} name
 * @param {string} text
 */
function shellScript(name, text) {
  const path = join(CROSS, "bin", name);
  mkdirSync(join(CROSS, "bin"), { recursive: true });
  writeFileSync(path, `#!/bin/sh\n${text}\nexit 0\n`, { mode: 0o755 });
  return path;
}
