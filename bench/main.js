// Runs each benchmark in a scratch folder, and prints its table. `npm run bench` builds first.

import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, loadavg } from "node:os";
import { join } from "node:path";
import { targetFolder } from "../scripts/lib/build.js";
import { action } from "./action.js";
import { age } from "./age.js";
import { background } from "./background.js";
import { bridge } from "./bridge.js";
import { consolidation } from "./consolidation.js";
import { following } from "./following.js";
import { growth } from "./growth.js";
import { history } from "./history.js";
import { hook } from "./hook.js";
import { importing } from "./import.js";
import { lessons } from "./lessons.js";
import { print } from "./lib/report.js";
import { model } from "./model.js";
import { mirror } from "./mirror.js";
import { moments } from "./moments.js";
import { recall } from "./recall.js";
import { replay } from "./replay.js";
import { start } from "./start.js";
import { sync } from "./sync.js";
import { ties } from "./ties.js";
import { updates } from "./updates.js";
import { upkeep } from "./upkeep.js";
import { window } from "./window.js";

/**
 * Gives no table if it has nothing to measure.
 * @callback Benchmark
 * @param {{ folder: string, sets?: string }} context
 * @returns {Promise<import("./lib/report.js").Table | undefined>}
 */

/** @type {Benchmark[]} */
const BENCHMARKS = [
  bridge,
  growth,
  upkeep,
  age,
  ties,
  model,
  sync,
  importing,
  history,
  mirror,
  following,
  replay,
  recall,
  moments,
  updates,
  window,
  start,
  hook,
  action,
  consolidation,
  lessons,
  background,
];

/** `BENCH=sync` runs that one alone. */
const isWanted = (/** @type {Benchmark} */ { name }) => !process.env.BENCH || process.env.BENCH === name;

console.log(
  `${cpus()[0]?.model}, ${availableParallelism()} cores, load ${loadavg()[0].toFixed(1)}; ` +
    `${process.platform} ${process.arch}; Node ${process.versions.node}`,
);

// Not the system's temporary folder: that is often in memory, where a sync to disk is free.
const scratch = join(targetFolder(), "tmp");
mkdirSync(scratch, { recursive: true });

for (const benchmark of BENCHMARKS.filter(isWanted)) {
  const folder = mkdtempSync(join(scratch, "bench-"));
  try {
    const table = await benchmark({ folder, sets: process.argv[2] });
    if (table) print(table);
    else if (process.env.BENCH)
      console.log(`${benchmark.name} has nothing to measure: see docs/performance.md`);
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
