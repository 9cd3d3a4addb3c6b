// `npm run bench [-- FOLDER]`: installs what is missing, builds, and runs the benchmarks in bench/.
// FOLDER holds retrieval sets or labelled prompts, whose figures are reported too.

import { resolve } from "node:path";
import { buildUiIfChanged } from "./lib/build.js";
import { run } from "./lib/commands.js";
import { FOR_THE_BENCHMARKS } from "./lib/needs.js";
import { setUp } from "./lib/set-up.js";

setUp(FOR_THE_BENCHMARKS);
buildUiIfChanged();
run(["cargo", "build", "--release", "--locked", "--workspace", "--bins", "--examples"]);

const folders = process.argv.slice(2).map((folder) => resolve(process.env.INIT_CWD || ".", folder));
run([process.execPath, "bench/main.js", ...folders]);
