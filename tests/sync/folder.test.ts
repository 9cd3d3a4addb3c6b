import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Laptop, scratchFolder } from "../support/laptop.ts";

const files = (folder: string) => readdirSync(folder).sort();
const bytesIn = (folder: string) =>
  files(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);

async function recover(laptop: Laptop, folder: string, phrase: string) {
  return JSON.parse(
    (await laptop.runWithInput(phrase, "--json", "sync", "folder", folder, "--recover")).stdout,
  );
}

/** Laptops that have never been on a network: the first makes the folder, and the rest join by its phrase. */
async function sharing(...names: string[]) {
  const [folder, laptops] = [scratchFolder(), await Promise.all(names.map((name) => Laptop.named(name)))];
  const { recovery_phrase: phrase } = await laptops[0].cli("sync", "folder", folder);
  for (const laptop of laptops.slice(1)) await recover(laptop, folder, phrase);
  await syncs(...laptops, ...laptops);
  return { folder, phrase, laptops };
}

async function syncs(...laptops: Laptop[]) {
  let problems: string[] = [];
  for (const laptop of laptops) ({ problems } = (await laptop.cli("sync", "now")).folder);
  return problems;
}

/** Adds a fact and syncs. Returns the file that carries it. */
async function send(laptop: Laptop, folder: string, ...command: string[]) {
  const before = files(folder);
  const record = await laptop.cli(...command);
  await syncs(laptop);
  return { record, name: files(folder).find((name) => !before.includes(name))! };
}

test("paired laptops share a folder and one phrase, and sync through it by themselves", async () => {
  const [a, b, folder] = [await Laptop.named("a"), await Laptop.named("b"), scratchFolder()];
  await a.pair(b);
  await b.stopService();
  const { recovery_phrase: phrase } = await a.cli("sync", "folder", folder);
  expect(phrase.split(" ")).toHaveLength(12);
  expect(a.filesHolding(phrase.split(" ").slice(0, 3).join(" "))).toEqual([]);
  expect((await b.cli("sync", "folder", folder)).recovery_phrase).toBeNull();

  await a.cli("add", "Written at the office, wkpfgh.");
  await expect.poll(async () => (await a.cli("sync", "status")).folder.waiting).toBe(0);
  await a.stopService();
  await b.startService();
  await b.gets("Written at the office, wkpfgh.");
  expect((await b.peers()).a).toMatchObject({ up_to_date: false, last_heard_by_folder: expect.any(String) });
  for (const secret of ["wkpfgh", await a.id()]) expect(a.filesHolding(secret, folder)).toEqual([]);
  for (const name of files(folder)) expect(name).toMatch(/^[0-9a-f]{32}\.vouchsafe$/);
});

test("the phrase and the folder restore a vault when every laptop is lost", async () => {
  const {
    folder,
    phrase,
    laptops: [a],
  } = await sharing("a");
  await a.cli("replace", (await a.cli("add", "I drink tea.")).memory_id, "I drink coffee.");
  await a.cli("agents", "grant", "editor", "none");
  await syncs(a);

  const [fresh, { phrase: another }] = [await Laptop.named("fresh"), await sharing("other")];
  expect((await fresh.failure("sync", "folder", folder)).message).toContain("holds another vault");
  expect((await recover(fresh, folder, another)).message).toContain("opens no file");
  expect((await recover(fresh, folder, "")).message).toContain("12 words");
  await recover(fresh, folder, `${phrase.toUpperCase()}\r\n`);
  expect(await fresh.cli("list", "--state", "all")).toEqual(
    expect.arrayContaining(await a.cli("list", "--state", "all")),
  );
  expect(await fresh.cli("agents", "list")).toMatchObject([{ write_profile: "none" }]);
});

test("a new phrase revokes the old one", async () => {
  const {
    folder,
    phrase,
    laptops: [a, b],
  } = await sharing("a", "b");
  const { recovery_phrase: next } = await a.cli("sync", "folder", folder, "--new-phrase");
  await send(b, folder, "add", "Still shared.");
  const fresh = await Laptop.named("fresh");
  expect((await recover(fresh, folder, phrase)).error_code).toBe("RECOVERY_FAILED");
  await recover(fresh, folder, next);
  expect(await fresh.facts()).toEqual(["Still shared."]);
});

test("an emptied, missing or changed folder loses nothing, and a missing one is not made again", async () => {
  const {
    folder,
    laptops: [a, b],
  } = await sharing("a", "b");
  await send(a, folder, "add", "Kept.");
  rmSync(folder, { recursive: true });
  expect((await a.failure("sync", "now")).message).toContain("is not there");
  expect((await a.cli("sync", "status")).folder.problems[0]).toContain("is not there");
  expect(existsSync(folder)).toBe(false);

  mkdirSync(folder);
  expect((await a.cli("sync", "status")).folder.problems).toEqual([]);
  writeFileSync(join(folder, "notes.txt"), "mine");
  expect(await syncs(b, a, b)).toEqual([]);
  expect([await b.facts(), readFileSync(join(folder, "notes.txt"), "utf8")]).toEqual([["Kept."], "mine"]);

  const other = scratchFolder();
  for (const laptop of [a, b]) await laptop.cli("sync", "folder", other);
  await send(b, other, "add", "Moved.");
  await syncs(a);
  expect(await a.facts()).toEqual(["Kept.", "Moved."]);
  expect((await a.failure("sync", "folder", a.vault)).message).toContain("folder of its own");
});

test("a cut, foreign or undownloaded file is named and retried while the rest syncs", async () => {
  const {
    folder,
    laptops: [a, b],
  } = await sharing("a", "b");
  const original = await send(a, folder, "add", "I drink tea.");
  const late = readFileSync(join(folder, original.name));
  const cut = await send(a, folder, "add", "Cut short.");
  const evicted = await send(a, folder, "add", "In the cloud.");
  await send(a, folder, "replace", original.record.memory_id, "I drink coffee.");

  const [whole, inTheCloud] = [cut, evicted].map(({ name }) => readFileSync(join(folder, name)));
  writeFileSync(join(folder, cut.name), whole.subarray(0, whole.length / 2));
  renameSync(join(folder, evicted.name), join(folder, `.${evicted.name}.icloud`));
  const foreign = (await sharing("other")).folder;
  cpSync(foreign, folder, { recursive: true });
  expect((await syncs(b)).sort()).toEqual(
    expect.arrayContaining([
      expect.stringContaining(`${cut.name} is incomplete`),
      expect.stringContaining(`${evicted.name}.icloud has not been downloaded`),
      expect.stringContaining(`${files(foreign)[0]} is not for this laptop`),
    ]),
  );
  expect(await b.facts()).toEqual(["I drink coffee."]);

  writeFileSync(join(folder, cut.name), whole);
  writeFileSync(join(folder, evicted.name), inTheCloud);
  writeFileSync(join(folder, original.name), late);
  expect(await syncs(b)).toHaveLength(files(foreign).length);
  expect(await b.facts()).toEqual(["Cut short.", "I drink coffee.", "In the cloud."]);
  expect(files(folder)).toEqual(expect.arrayContaining(files(foreign)));
});

test("a conflicted copy makes no duplicate, and an idle sync writes nothing", async () => {
  const {
    folder,
    laptops: [a, b],
  } = await sharing("a", "b");
  const { name } = await send(a, folder, "add", "From a.");
  await send(b, folder, "add", "From b.");
  cpSync(join(folder, name), join(folder, name.replace(".", ".sync-conflict-20270101-120000-ABCDEFG.")));
  const snapshot = () => files(folder).map((name) => [name, statSync(join(folder, name)).mtimeMs]);
  const before = snapshot();
  expect(await syncs(a, b, a, b)).toEqual([]);
  expect(snapshot()).toEqual(before);
  expect(await a.facts("all")).toEqual(["From a.", "From b."]);
});

test("the folder is compacted", async () => {
  const {
    folder,
    laptops: [a, b],
  } = await sharing("a", "b");
  const { record } = await send(a, folder, "add", "Confirmed again and again.");
  const before = bytesIn(folder);
  for (let round = 0; round < 10; round++) await send(a, folder, "reverify", record.memory_id);
  expect(bytesIn(folder)).toBeLessThan(before * 1.2);
  for (let round = 0; round < 40; round++) await send([a, b][round % 2], folder, "add", `Fact ${round}.`);
  expect(files(folder).length).toBeLessThan(26);
  await syncs(a);
  expect(await a.facts()).toHaveLength(41);
});

test("forgetting removes the document from the folder, whoever wrote its file, and an old file revives nothing", async () => {
  const {
    folder,
    laptops: [a, b],
  } = await sharing("a", "b");
  for (const fact of ["One.", "Two.", "Three."]) await b.cli("add", fact);
  const { record, name } = await send(b, folder, "add", "My locker is by zqxjvk.");
  const old = readFileSync(join(folder, name));
  await syncs(a);
  await send(a, folder, "forget", record.memory_id, "--yes");
  expect(files(folder)).not.toContain(name);

  await b.cli("reverify", record.memory_id);
  writeFileSync(join(folder, name), old);
  await syncs(b, a);
  expect(files(folder)).not.toContain(name);
  for (const laptop of [a, b]) {
    expect([await laptop.facts("all"), laptop.filesHolding("zqxjvk")]).toEqual([
      ["One.", "Three.", "Two."],
      [],
    ]);
  }
});

test("a removed laptop reads nothing new, plants nothing, adds nobody, and is told", async () => {
  const {
    folder,
    laptops: [a, b, lost],
  } = await sharing("a", "b", "lost");
  await a.cli("devices", "remove", "lost");
  await send(a, folder, "add", "Written afterwards.");

  const [friend, elsewhere] = [await Laptop.named("friend"), scratchFolder()];
  await lost.cli("sync", "folder", elsewhere);
  await lost.pair(friend);
  await Promise.all([lost.stopService(), friend.stopService()]);
  await lost.cli("add", "Planted by the lost laptop.");
  await friend.cli("add", "Planted by its friend.");
  await friend.cli("sync", "folder", elsewhere);
  await syncs(lost);
  cpSync(elsewhere, folder, { recursive: true });

  await syncs(b, a);
  for (const member of [a, b]) {
    expect(await member.facts("all")).toEqual(["Written afterwards."]);
    expect(Object.keys(await member.peers())).toHaveLength(1);
  }
  for (const outsider of [friend, lost]) {
    await outsider.run("sync", "folder", folder);
    expect(await outsider.facts("all")).not.toContain("Written afterwards.");
  }
  expect((await lost.failure("sync", "now")).message).toContain("removed by a");
});

test("the phrase settles two laptops that removed each other", async () => {
  const {
    folder,
    phrase,
    laptops: [mine, stolen, third],
  } = await sharing("mine", "stolen", "third");
  const thiefs = scratchFolder();
  await stolen.cli("sync", "folder", thiefs);
  await mine.cli("devices", "remove", "stolen");
  await stolen.cli("devices", "remove", "mine");
  await syncs(mine);
  cpSync(thiefs, folder, { recursive: true });
  await syncs(third);
  expect(await third.peers()).toEqual({});

  await mine.cli("devices", "reset");
  for (const laptop of [mine, third]) await recover(laptop, folder, phrase);
  await send(mine, folder, "add", "Mine again.");
  await syncs(third);
  expect([await third.facts(), Object.keys(await third.peers())]).toEqual([["Mine again."], ["mine"]]);
  await stolen.run("sync", "folder", folder);
  expect(await stolen.facts("all")).toEqual([]);
});

test("what a lost laptop left in the folder still counts, even if it is read only after the removal", async () => {
  const {
    folder,
    laptops: [a, lost],
  } = await sharing("a", "lost");
  const { record } = await send(a, folder, "add", "My locker is by zqxjvk.");
  await syncs(lost);
  await lost.cli("forget", record.memory_id, "--yes");
  const { name } = await send(lost, folder, "add", "Its last words.");
  const whole = readFileSync(join(folder, name));
  writeFileSync(join(folder, name), whole.subarray(0, 100));

  await a.cli("devices", "remove", "lost");
  await syncs(a);
  writeFileSync(join(folder, name), whole);
  expect(await syncs(a)).toEqual([]);
  expect(await a.facts("all")).toEqual(["Its last words."]);
});

test("a phrase that a thief made goes with the laptop", async () => {
  const {
    folder,
    phrase,
    laptops: [first, a, stolen],
  } = await sharing("first", "a", "stolen");
  const { recovery_phrase: thiefs } = await stolen.cli("sync", "folder", folder, "--new-phrase");
  await syncs(first, a);
  expect((await a.cli("devices", "remove", "stolen")).notes).toEqual([expect.stringContaining("is revoked")]);
  await send(a, folder, "add", "Written afterwards.");
  expect((await a.cli("sync", "status")).folder.has_recovery_phrase).toBe(false);
  await stolen.cli("devices", "reset");
  const before = files(folder);
  expect((await stolen.failure("sync", "folder", folder)).message).toContain("holds another vault");
  for (const words of [thiefs, phrase]) await recover(stolen, folder, words);
  expect([await stolen.facts("all"), files(folder)]).toEqual([[], before]);
});

test("changes count as waiting for a laptop that does not use the folder", async () => {
  const [a, b, folder] = [await Laptop.named("a"), await Laptop.named("b"), scratchFolder()];
  await a.pair(b);
  await Promise.all([a.stopService(), b.stopService()]);
  await a.cli("sync", "folder", folder);
  await send(a, folder, "add", "For b.");
  expect((await a.peers()).b.waiting).toBeGreaterThan(0);
  await b.cli("sync", "folder", folder);
  await Promise.all([syncs(a), syncs(a)]);
  expect((await a.peers()).b.waiting).toBe(0);
});
