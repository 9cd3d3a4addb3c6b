import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { copyVault, Laptop } from "../support/laptop.ts";

async function paired(...names: string[]) {
  const laptops = await Promise.all(names.map((name) => Laptop.named(name)));
  for (let at = 1; at < laptops.length; at++) await laptops[at - 1].pair(laptops[at]);
  for (const laptop of laptops) {
    await expect.poll(async () => Object.keys(await laptop.peers()).length).toBe(names.length - 1);
  }
  return laptops;
}

test("nothing listens until pairing starts, and joining merges both vaults and asks about being apart", async () => {
  const [a, b] = [await Laptop.named("a"), await Laptop.named("b")];
  await a.cli("add", "From a.");
  await b.cli("add", "From b.");
  await b.cli("agents", "grant", "editor", "verifier");
  expect((await a.failure("devices", "invite")).error_code).toBe("SERVICE_NOT_RUNNING");
  await Promise.all([a.startService(), b.startService()]);
  expect((await a.cli("sync", "status")).listening).toEqual([]);

  const { ticket, code } = await a.cli("devices", "invite");
  expect(code).toBeNull();
  expect((await a.failure("devices", "join", ticket)).message).toContain("this laptop's own");
  expect((await b.failure("devices", "join", ticket.slice(0, -3))).message).toContain("not a whole ticket");
  expect((await b.run("devices", "join", ticket)).stdout).toMatch(
    /Paired with a.*sync relay.*sync folder.*Neither/s,
  );
  for (const laptop of [a, b]) expect(await laptop.facts()).toEqual(["From a.", "From b."]);
  expect(await a.cli("agents", "list")).toMatchObject([{ agent_id: "editor", write_profile: "verifier" }]);
});

test("a ticket works once, and not after a restart", async () => {
  const [a, b, c] = await Promise.all(["a", "b", "c"].map((name) => Laptop.named(name)));
  await Promise.all([a, b, c].map((laptop) => laptop.startService()));
  await a.cli("add", "Private.");
  const cancelled = await a.cli("devices", "invite");
  expect(await a.cli("devices", "invite", "--cancel")).toEqual({ cancelled: true });
  expect((await c.failure("devices", "join", cancelled.ticket)).message).toContain("was cancelled");
  const used = await a.cli("devices", "invite");
  await b.cli("devices", "join", used.ticket);
  expect((await c.failure("devices", "join", used.ticket)).error_code).toBe("PAIRING_FAILED");
  const unused = await a.cli("devices", "invite");
  await a.stopService();
  await a.startService();
  await a.cli("sync", "now");
  expect((await c.failure("devices", "join", unused.ticket)).message).toContain("Make a new one");
  expect(await c.facts("all")).toEqual([]);
});

test("the status says up to date only while that is known, and counts what waits", async () => {
  const [a, b] = await paired("a", "b");
  await expect.poll(async () => (await a.peers()).b).toMatchObject({ up_to_date: true, waiting: 0 });
  await b.stopService();
  await expect.poll(async () => (await a.peers()).b).toMatchObject({ connected: false, up_to_date: false });
  await a.cli("add", "One.");
  await a.cli("add", "Two.");
  expect((await a.run("sync", "status")).stdout).toMatch(
    /b: not connected; last synced .*; 2 changes waiting/,
  );
  expect((await a.failure("sync", "now")).message).toContain("could be reached");
  expect((await (await Agent.connect(b, "reader")).call("memory_status")).message).toContain("not running");

  await b.startService();
  await b.cli("sync", "now");
  expect(await b.facts()).toEqual(["One.", "Two."]);
  await expect.poll(async () => (await a.peers()).b).toMatchObject({ up_to_date: true, waiting: 0 });
});

test("both catch up by themselves after being killed, and a conflict takes new words", async () => {
  const [a, b] = await paired("a", "b");
  const { memory_id: tea } = await a.cli("add", "I drink tea.");
  await b.gets("I drink tea.");
  await Promise.all([a.stopService("SIGKILL"), b.stopService("SIGKILL")]);
  const { memory_id: coffee } = await a.cli("replace", tea, "I drink coffee.");
  await b.cli("replace", tea, "I drink cocoa.");
  await a.startService();
  await b.startService();
  await expect.poll(() => b.facts("conflict")).toEqual(["I drink cocoa.", "I drink coffee."]);
  const { heads } = await b.cli("show", coffee);
  expect(heads.map((head: { device: string }) => head.device).sort()).toEqual(["a", "b"]);

  await b.cli("resolve", coffee, "--text", "I drink both.");
  await expect.poll(() => a.facts()).toEqual(["I drink both."]);
});

test("two laptops that never paired with each other meet while the one between them is off", async () => {
  const [a, b, c] = await paired("a", "b", "c");
  await b.stopService();
  await a.cli("add", "Straight from a.");
  await c.gets("Straight from a.");
  await c.cli("init", "--device-name", "travel");
  await expect.poll(async () => Object.keys(await a.peers())).toEqual(["b", "travel"]);
});

test("a removed laptop is cut off, told why, lets nobody in, and returns only as a new one", async () => {
  const [a, b, c] = await paired("a", "b", "c");
  await c.stopService();
  await a.cli("devices", "remove", "c");
  await expect.poll(async () => Object.keys(await b.peers())).toEqual(["a"]);
  await b.cli("add", "Written afterwards.");
  await a.gets("Written afterwards.");

  await Promise.all([a.stopService(), b.stopService()]);
  const friend = await Laptop.named("friend");
  await c.pair(friend);
  await friend.cli("add", "Planted.");
  await c.gets("Planted.");
  await Promise.all([a.startService(), b.startService()]);
  await expect.poll(async () => (await c.cli("sync", "status")).removed).toContain("removed by a");
  expect((await friend.run("sync", "now")).code).toBe(1);
  for (const outsider of [c, friend]) expect(await outsider.facts("all")).toEqual(["Planted."]);
  for (const member of [a, b]) expect(await member.facts("all")).toEqual(["Written afterwards."]);

  const { ticket } = await a.cli("devices", "invite");
  expect((await c.failure("devices", "join", ticket)).message).toContain("devices reset");
  await c.cli("devices", "reset");
  await c.cli("devices", "join", ticket);
  expect(await c.facts()).toContain("Written afterwards.");
  expect(Object.keys(await a.peers())).toEqual(["b", "c"]);
});

test("removing closes a live connection, and needs the right name", async () => {
  const [a, b] = await paired("a", "b");
  expect((await a.failure("devices", "remove", "nobody")).error_code).toBe("NOT_FOUND");
  expect((await a.failure("devices", "remove", await a.id())).message).toContain("this laptop");
  await a.cli("devices", "remove", (await b.id()).slice(0, 8));
  await a.cli("add", "Written afterwards.");
  await expect.poll(async () => (await b.cli("sync", "status")).removed).toContain("removed by a");
  expect(await b.facts("all")).toEqual([]);
});

test("a vault copied to another laptop, key and all, is reported and loses no write", async () => {
  const [a, b] = await paired("a", "b");
  await b.stopService();
  const twin = await Laptop.bare();
  copyVault(b.vault, twin.vault);
  await b.cli("add", "On the original.");
  await twin.cli("add", "On the copy.");
  await Promise.all([b.startService(), twin.startService()]);
  for (const laptop of [a, b, twin]) {
    await expect.poll(() => laptop.facts()).toEqual(["On the copy.", "On the original."]);
  }
  expect((await twin.cli("sync", "status")).copied).toContain("a copy of the one on b");
  expect((await b.cli("sync", "status")).copied).toBeNull();
  expect(Object.keys(await a.peers())).toEqual(["b", "b (copy)"]);
});

test("a vault that is restored in place, or moved, stays the same laptop and revives nothing", async () => {
  const [a, b] = await paired("a", "b");
  const { memory_id: locker } = await a.cli("add", "My locker is by zqxjvk.");
  await b.gets("My locker is by zqxjvk.");
  await b.stopService();
  const [id, backup] = [await b.id(), join(b.folder, "backup")];
  copyVault(b.vault, backup);
  await a.cli("forget", locker, "--yes");
  await b.cli("add", "After the backup.");
  await b.startService();
  await a.gets("After the backup.");
  await b.stopService();

  rmSync(b.vault, { recursive: true });
  b.env.VOUCHSAFE_HOME = join(b.folder, "moved");
  renameSync(backup, b.env.VOUCHSAFE_HOME);
  await b.startService();
  await b.cli("sync", "now");
  expect([await b.id(), await b.facts("all")]).toEqual([id, ["After the backup."]]);
  for (const laptop of [a, b]) await expect.poll(() => laptop.filesHolding("zqxjvk")).toEqual([]);
});

test("a laptop that dies without a word is not shown as up to date", async () => {
  const [a, b] = await paired("a", "b");
  await expect.poll(async () => (await a.peers()).b.up_to_date).toBe(true);
  await b.stopService("SIGKILL");
  expect((await a.peers()).b).toMatchObject({ connected: false, up_to_date: false });
});

test("two laptops that removed each other can pair again, and keep their grants", async () => {
  const [a, b] = await paired("a", "b");
  await Promise.all([a.stopService(), b.stopService()]);
  await b.cli("agents", "grant", "editor", "none");
  await a.cli("devices", "remove", "b");
  await b.cli("devices", "remove", "a");
  await b.cli("devices", "reset");
  await a.pair(b);
  await a.cli("add", "Together again.");
  await b.gets("Together again.");
  expect(await a.cli("agents", "list")).toMatchObject([{ agent_id: "editor", write_profile: "none" }]);
  expect((await a.cli("sync", "status")).removed).toBeNull();
});

test("a relay's address is checked before it is shared", async () => {
  const a = await Laptop.named("a");
  for (const url of ["http://127.0.0.1:99999", "ftp://127.0.0.1", "https://"]) {
    expect((await a.failure("sync", "relay", url)).error_code).toBe("INVALID_ENVELOPE");
  }
});
