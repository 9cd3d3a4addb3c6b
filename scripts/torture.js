// `npm run torture [-- KILLS [SEED]]`: installs what is missing, and runs tests/torture with 1,000
// kills and as many power cuts. It builds for release, unless VOUCHSAFE_PROGRAMS names a folder that
// holds both programs.

import { dirname } from "node:path";
import { buildRelease, releaseProgram } from "./lib/build.js";
import { runTool } from "./lib/commands.js";
import { FOR_THE_TESTS } from "./lib/needs.js";
import { setUp } from "./lib/set-up.js";

const [kills = "1000", seed = String(Date.now())] = process.argv.slice(2);

setUp(FOR_THE_TESTS);
if (!process.env.VOUCHSAFE_PROGRAMS) {
  buildRelease();
  process.env.VOUCHSAFE_PROGRAMS = dirname(releaseProgram("vouchsafe"));
}
Object.assign(process.env, { TORTURE_KILLS: kills, TORTURE_CUTS: kills, TORTURE_SEED: seed });
runTool(["vitest", "run", "--reporter=verbose", "tests/torture"]);
