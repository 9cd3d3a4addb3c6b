// A kill loses nothing that the system was given. A power cut also loses what was not synced.
// `npm run torture` runs this with many more cuts.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { expect, test } from "vitest";
import { inTerminal } from "../cli/support/terminal.ts";
import { Database } from "../support/database.ts";
import { seeded } from "../support/random.ts";
import { Day, FORGOTTEN, SPOOLED } from "./power/day.ts";
import { type Cut, Disk } from "./power/disk.ts";
import { CAN_TRACE } from "./power/trace.ts";
import type { Memory } from "./promises.ts";

const CUTS = Number(process.env.TORTURE_CUTS ?? 30);
const SEED = process.env.TORTURE_SEED ?? "1";

/** The memories and episodes, as the programs show them when the laptop is on again. */
async function shown({ laptop }: Day) {
  const lines: string[] = [];
  for (const words of [
    ["list", "--state", "all"],
    ["journal", "list"],
  ]) {
    const { code, stdout, stderr } = await laptop.run("--json", ...words);
    if (code !== 0) return [`refused: ${stdout}${stderr}`];
    lines.push(...JSON.parse(stdout).map((memory: Memory) => `${memory.fact}: ${memory.lifecycle_state}`));
  }
  return lines.sort();
}

/** What is wrong after a cut. `owed` is what a kill leaves at each acknowledgement. */
async function faultsAfter(cut: Cut, day: Day, disk: Disk, owed: string[][]) {
  const { laptop, acknowledgements } = day;
  const given = acknowledgements.filter(({ after }) => after <= cut.after);
  disk.restore(cut);
  const faults = given
    .flatMap(({ files }) => [...files])
    .filter(([path, bytes]) => !existsSync(path) || !readFileSync(path).equals(bytes))
    .map(([path]) => `${path} is lost`);
  if (given.some(({ what }) => what === "forget")) {
    faults.push(...laptop.filesHolding(FORGOTTEN).map((path) => `${path} holds what was forgotten`));
  }
  // Whoever is cut off while making a vault tries again. A script may do so only where there is none.
  if (given.length === 0) await inTerminal(laptop, ["init", "--allow-scripts"]);
  // The write that was under way may have happened, but then wholly.
  const [found, allowed] = [await shown(day), owed.slice(Math.max(0, given.length - 1), given.length + 1)];
  if (!allowed.some((lines) => isDeepStrictEqual(lines, found)))
    faults.push(`it shows ${JSON.stringify(found)}`);
  else if (new Database(laptop).integrity() !== "ok") faults.push("the database is damaged");
  return faults.map((fault) => `after ${given.at(-1)?.what}, at call ${cut.after}: ${fault}`);
}

test.runIf(CAN_TRACE)(
  `a power cut at each acknowledgement and ${CUTS} between them loses no acknowledged write (seed ${SEED})`,
  { timeout: 600_000 + CUTS * 5000 },
  async () => {
    const day = await Day.record();
    const { laptop, calls, acknowledgements } = day;
    const disk = new Disk(laptop.folder, [laptop.home, day.syncFolder], calls);

    // The record misses nothing. Shared memory is mapped, and SQLite begins it anew after a cut.
    const isCompared = (path: string) => !path.endsWith("-shm");
    const recorded = [...disk.left({ after: calls.length, unsynced: "kept" })];
    const real = readdirSync(laptop.folder, { recursive: true, encoding: "utf8" }).map((name) =>
      join(laptop.folder, name),
    );
    expect(recorded.map(([path]) => path).sort()).toEqual(real.sort());
    const differing = recorded.filter(
      ([path, bytes]) => isCompared(path) && bytes && !bytes.equals(readFileSync(path)),
    );
    expect(differing.map(([path]) => path)).toEqual([]);

    const owed: string[][] = [];
    for (const { after } of acknowledgements) {
      disk.restore({ after, unsynced: "kept" });
      owed.push(await shown(day));
    }
    expect(owed.at(-1)?.filter((line) => !line.startsWith("Said"))).toEqual([
      "Likes coffee: VALIDATED_CURRENT",
      "Likes jam: VALIDATED_CURRENT",
      "Likes tea: SUPERSEDED",
      "Likes toast: CANDIDATE",
    ]);
    expect(owed.at(-1)?.join()).toContain(SPOOLED);

    // Just before a sync is when most is at stake.
    const [dice, syncs] = [seeded(SEED), calls.flatMap((call, at) => (call.kind === "sync" ? at : []))];
    const atAcknowledgements = acknowledgements.map(({ after }): Cut => ({ after, unsynced: "lost" }));
    const between = Array.from({ length: CUTS }, (_, at): Cut => {
      const after = syncs[Math.floor(((at + dice()) / CUTS) * syncs.length)];
      return { after, unsynced: dice() < 0.2 ? "lost" : dice };
    });
    const faults: string[] = [];
    for (const cut of [...atAcknowledgements, ...between])
      faults.push(...(await faultsAfter(cut, day, disk, owed)));
    expect(faults).toEqual([]);
    console.log({ calls: calls.length, syncs: syncs.length, cuts: acknowledgements.length + CUTS });

    // With syncing turned off, the same check fails.
    for (const deafTo of ["file", "folder"] as const) {
      expect(await faultsAfter({ ...atAcknowledgements[2], deafTo }, day, disk, owed), deafTo).not.toEqual(
        [],
      );
    }
  },
);
