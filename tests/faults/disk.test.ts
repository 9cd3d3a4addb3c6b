import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { numbered } from "../bridge/support/scene.ts";
import { Agent } from "../support/agent.ts";
import { Laptop } from "../support/laptop.ts";
import { Disk, HAS_MOUNTS, WITHOUT_PRIVILEGE } from "./support/disk.ts";
import { stocked, TEA } from "./support/stock.ts";

const FULL = /disk is full\. Free some space/;
const READ_ONLY = /read-only.*Make the folder .* writable/;

/** Reading goes on, and each write is refused for `cause`. Returns the agent that found it so. */
async function expectOnlyReads(laptop: Laptop, facts: string[], cause: RegExp) {
  const agent = await Agent.connect(laptop, "coder");
  expect(await agent.recall("tea")).toEqual([TEA]);
  const refusal = { error_code: "BACKEND_UNAVAILABLE", message: expect.stringMatching(cause) };
  expect(await agent.call("memory_store", { fact: "Likes jam" })).toMatchObject(refusal);
  expect(await agent.recall("tea")).toEqual([TEA]);

  const [{ memory_id: tea }] = await laptop.cli("search", "tea");
  for (const command of [["add", "Likes jam"], ["forget", tea, "--yes"], ["reindex"]]) {
    expect(await laptop.failure(...command)).toEqual(refusal);
  }
  expect(await laptop.facts()).toEqual(facts);
  await laptop.cli("agents", "activity");
  const rescue = join(laptop.home, "rescue");
  expect(await laptop.cli("backup", "create", rescue)).toMatchObject({ memories: facts.length });
  return agent;
}

async function expectWritesAgain(laptop: Laptop, agent: Agent, facts: string[]) {
  await laptop.cli("approve", (await agent.store("Likes jam")).memory_id);
  expect(await laptop.facts()).toEqual([...facts, "Likes jam"].sort());
  expect(await laptop.cli("reindex")).toEqual({ unreadable: 0 });
}

describe.runIf(HAS_MOUNTS)("a full disk", () => {
  test("refuses writes and serves reads, and freeing it needs no restart", async () => {
    const { laptop, facts } = await stocked();
    const disk = await Disk.under(laptop, 4);
    disk.fill();
    const agent = await expectOnlyReads(laptop, facts, FULL);
    disk.free();
    await expectWritesAgain(laptop, agent, facts);
  });

  test("keeps each store that was acknowledged as it filled, even if the bridge is then killed", async () => {
    const { laptop } = await stocked();
    const disk = await Disk.under(laptop, 2);
    const agent = await Agent.connect(laptop, "coder");
    const stored = [];
    let answer;
    for (const fact of numbered(400, "Proposes")) {
      answer = await agent.call("memory_store", { fact });
      if (answer.status !== "OK") break;
      stored.push(fact);
    }
    expect(answer.message).toMatch(FULL);
    expect(stored.length).toBeGreaterThan(0);
    process.kill(agent.transport.pid!, "SIGKILL");
    await agent.client.close();
    expect(await laptop.facts("candidate")).toEqual(stored.sort());
    expect(disk.shell(`sqlite3 -readonly "$1/vault.db" "PRAGMA integrity_check"`)).toBe("ok\n");
  });

  test("holds sync up, and it goes on once there is room", async () => {
    const [{ laptop, facts }, travel] = [await stocked(), await Laptop.named("travel")];
    const disk = await Disk.under(laptop, 16);
    await laptop.pair(travel);
    await travel.gets(TEA);
    await laptop.stopService();
    disk.fill();
    await travel.cli("add", "Likes jam");
    await laptop.startService();
    expect(await laptop.facts()).toEqual(facts);
    disk.free();
    await laptop.cli("sync", "now");
    await laptop.gets("Likes jam");
  });

  test("is not filled by forgetting or a backup, and the next command with room finishes", async () => {
    const { laptop, tea } = await stocked();
    const rules = laptop.write("CLAUDE.md", "");
    await laptop.cli("rules", "write", rules);
    rmSync(join(laptop.vault, "backups"), { recursive: true });
    const disk = await Disk.under(laptop, 8);
    disk.fill();
    disk.shell(`truncate --size=-800K "$1/filler"`);
    const holders = () => disk.shell(`grep -rl "${TEA}" "$1" || true`);

    expect((await laptop.failure("forget", tea.memory_id, "--yes")).message).toMatch(
      /is forgotten, but.*full/,
    );
    expect(readFileSync(rules, "utf8")).not.toContain(TEA);
    await laptop.cli("add", "Likes jam");
    expect(await laptop.cli("backup", "list")).toEqual({ backups: [], lacks_room: true });
    disk.free();
    await laptop.cli("list");
    expect(holders()).toBe("");
  });

  test("leaves no half of a vault behind", async () => {
    const laptop = await Laptop.bare();
    const disk = await Disk.under(laptop, 2);
    disk.fill();
    expect((await laptop.failure("init", "--allow-scripts")).message).toMatch(FULL);
    disk.free();
    await laptop.cli("init", "--allow-scripts");
    await laptop.cli("add", TEA);
  });
});

describe.runIf(HAS_MOUNTS)("a read-only folder", () => {
  test("refuses writes and serves reads, and remounting it needs no restart", async () => {
    const { laptop, facts } = await stocked();
    const disk = await Disk.under(laptop, 8);
    disk.mountReadOnly();
    const agent = await expectOnlyReads(laptop, facts, READ_ONLY);
    expect((await laptop.failure("serve", ...laptop.networkFlags)).message).toMatch(READ_ONLY);
    disk.mountWritable();
    await expectWritesAgain(laptop, agent, facts);
  });

  test("shows what a crash left in the log, or else refuses: it never serves the past", async () => {
    const { laptop } = await stocked();
    const agent = await Agent.connect(laptop, "coder");
    await agent.store("Likes jam");
    process.kill(agent.transport.pid!, "SIGKILL");
    await agent.client.close();
    expect(existsSync(join(laptop.vault, "vault.db-wal"))).toBe(true);
    const disk = await Disk.under(laptop, 8);
    disk.mountReadOnly();
    expect(await laptop.facts("candidate")).toEqual(["Likes jam"]);

    disk.mountWritable();
    disk.shell(`rm "$1/vault.db-shm"`);
    disk.mountReadOnly();
    expect((await laptop.failure("list")).message).toMatch(READ_ONLY);
  });

  test.each([
    ["the folder and its files", (vault: string) => ["-R", vault]],
    ["the folder alone", (vault: string) => [vault]],
    ["the database alone", (vault: string) => [join(vault, "vault.db")]],
  ])("is the same when permissions close %s", async (_, target) => {
    const { laptop, facts } = await stocked();
    const reopen = () => void execFileSync("chmod", ["-R", "u+w", laptop.vault]);
    onTestFinished(reopen);
    execFileSync("chmod", ["a-w", ...target(laptop.vault)]);
    laptop.inside = WITHOUT_PRIVILEGE;
    const agent = await expectOnlyReads(laptop, facts, READ_ONLY);
    reopen();
    await expectWritesAgain(laptop, agent, facts);
  });
});
