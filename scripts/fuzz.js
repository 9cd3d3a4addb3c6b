// `npm run fuzz -- [SECONDS] [TARGET…]`: runs each fuzzer in fuzz/programs, and stops at a finding.

import { existsSync, readdirSync } from "node:fs";
import { delimiter, join, parse } from "node:path";
import { targetFolder } from "./lib/build.js";
import { announce, outputOf, ROOT, run, stop, succeeds } from "./lib/commands.js";

const VERSION = "0.13.2";
const USUAL_SECONDS = "60";
// Stable Rust has no sanitizers. Without `cfg(fuzzing)`, libraries behave as they do in the product.
const BUILD = ["--dev", "--sanitizer=none", "--no-cfg-fuzzing", "--features=libfuzzer"];
const BOUNDS = ["-max_len=8192", "-timeout=25", "-rss_limit_mb=1024", "-print_final_stats=1"];
const READ_JSON = ["mcp", "document_values", "client_config", "transcript", "hook_input", "model_reply"];
const READ_TEXT = ["import", "round_trip", "mirror_page", "mirror_pass", "rule_file", "git_files"];

const given = process.argv.slice(2);
const seconds = given.find((word) => /^\d+$/.test(word)) || USUAL_SECONDS;
const named = given.filter((word) => word !== seconds);
const all = readdirSync(join(ROOT, "fuzz", "programs")).map((file) => parse(file).name);
if (named.some((name) => !all.includes(name))) stop(`The targets are: ${all.join(", ")}.`);

const tools = join(targetFolder(), "tools");
process.env.PATH = [process.env.PATH, join(tools, "bin")].join(delimiter);
if (!outputOf(["cargo", "fuzz", "--version"])) {
  run(["cargo", "install", `cargo-fuzz@${VERSION}`, "--locked", "--debug", "--root", tools]);
}
// Automerge's own assertions would reject documents that a release build goes on to read.
process.env.RUSTFLAGS = "-Cdebug-assertions=off -Coverflow-checks=on";
// Each input may get a vault of its own, which is slow on a disk.
if (existsSync("/dev/shm")) process.env.TMPDIR = "/dev/shm";

for (const name of named.length > 0 ? named : all) {
  announce(name);
  const words = READ_JSON.includes(name) ? "json" : READ_TEXT.includes(name) && "text";
  const options = [...BOUNDS, `-max_total_time=${seconds}`];
  if (words) options.push(`-dict=fuzz/dictionaries/${words}.dict`);
  if (!succeeds(["cargo", "fuzz", "run", ...BUILD, name, "--", ...options])) {
    stop(`To keep a finding as a test, move it from fuzz/artifacts/${name} to fuzz/findings/${name}.`);
  }
}
announce("Nothing was found.");
