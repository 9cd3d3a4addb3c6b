// `npm run cross`: checks on Linux what can be checked of Windows and macOS. It installs what is
// missing. `-- STEP [ARGUMENTS]` runs one step, and gives the arguments to cargo or Vitest.

import { lstatSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { LINTED, MINGW, CROSS, useCrossToolchain } from "./cross/toolchain.js";
import { runVitest, startWine } from "./cross/wine.js";
import { buildUiIfChanged } from "./lib/build.js";
import { announce, run, stop } from "./lib/commands.js";
import { FOR_CROSS_CHECKS } from "./lib/needs.js";
import { setUp } from "./lib/set-up.js";
import { packForWindows } from "./package/windows.js";

const PROGRAMS = join(CROSS, MINGW, "debug");
const WORKSPACE = ["--workspace", "--locked"];
const END_TO_END = ["tests/bridge", "tests/cli/", "tests/sync", "tests/windows/vault"];
/** The Rust tests that need what Wine lacks. */
const NOT_UNDER_WINE = [
  // It cannot give the real path of a file past 260 characters.
  "a_long_path_is_inside_its_folder",
  // It hides /dev, where the scratch folders are, from whoever looks down from the root.
  "user_level_files_lead_and_projects_are_found_where_people_keep_them",
];

/** @type {Record<string, (args: string[]) => void>} */
const STEPS = {
  clippy() {
    for (const target of LINTED) {
      run([
        "cargo",
        "clippy",
        ...WORKSPACE,
        "--all-targets",
        "--keep-going",
        "--target",
        target,
        "--",
        "-D",
        "warnings",
      ]);
    }
  },
  rust(args) {
    startWine();
    const chosen = args.length > 0 ? args : ["--tests"];
    const skipped = [
      ...(args.includes("--") ? [] : ["--"]),
      ...NOT_UNDER_WINE.map((name) => `--skip=${name}`),
    ];
    run(["cargo", "test", ...WORKSPACE, "--target", MINGW, "--no-fail-fast", ...chosen, ...skipped]);
  },
  "end-to-end"(args) {
    run(["cargo", "build", ...WORKSPACE, "--target", MINGW]);
    runVitest({ VOUCHSAFE_PROGRAMS: PROGRAMS }, args.length > 0 ? args : END_TO_END);
  },
  installer() {
    run(["cargo", "build", ...WORKSPACE, "--target", MINGW]);
    // Wine runs a 32-bit program only with all of Debian's 32-bit libraries.
    const installer = packForWindows({ programs: PROGRAMS, into: CROSS, quick: true }, "amd64-unicode");
    runVitest({ VOUCHSAFE_PROGRAMS: PROGRAMS, VOUCHSAFE_INSTALLER: installer }, ["tests/windows/installer"]);
  },
};

/** With `npm test`, so that it is fetched once. */
function shareTheModel() {
  const [models, link] = [join(CROSS, "..", "models"), join(CROSS, MINGW, "models")];
  for (const folder of [models, PROGRAMS]) mkdirSync(folder, { recursive: true });
  if (!lstatSync(link, { throwIfNoEntry: false })) symlinkSync(models, link);
}

const [step, ...args] = process.argv.slice(2);
if (step && !Object.keys(STEPS).includes(step)) {
  stop(`Usage: npm run cross [-- ${Object.keys(STEPS).join("|")} [ARGUMENTS]]`);
}
if (process.platform !== "linux" || process.arch !== "x64") stop("This runs only on Linux for x86-64.");

setUp(FOR_CROSS_CHECKS);
buildUiIfChanged();
useCrossToolchain();
shareTheModel();
for (const name of step ? [step] : Object.keys(STEPS)) STEPS[name](args);
announce("Everything passed.");
