import {
  appendFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { Laptop, ON_WINDOWS } from "../support/laptop.ts";

const FACTS = ["I keep bees.", "I live by the sea.", "I speak Welsh."];

async function mirrored(...flags: string[]) {
  const laptop = await Laptop.named("desk");
  const folder = join(laptop.home, "mirror");
  const page = join(folder, "knowledge", "preferences.md");
  for (const fact of FACTS) await laptop.cli("add", fact);
  const tea = await laptop.cli("add", "I prefer zqxjvk tea.", "--type", "PREFERENCE", "--subject", "drink");
  await laptop.cli("mirror", "enable", folder, ...flags);
  return { laptop, folder, page, tea, read: () => readFileSync(page, "utf8") };
}

function filesIn(folder: string) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  return entries.map((entry) => join(entry.parentPath, entry.name)).sort();
}

test("the service takes in every way of saving, and none is a removal", async () => {
  const { laptop, page, read } = await mirrored("--apply-edits");
  await laptop.startService();
  const saves: Record<string, (text: string) => unknown> = {
    green: (text) => writeFileSync(page, text),
    black: (text) => renameSync(laptop.write("mirror/knowledge/.saving", text), page),
    white: async (text) => {
      renameSync(page, `${page}~`);
      await expect.poll(async () => (await laptop.cli("mirror", "status")).problems).toHaveLength(1);
      writeFileSync(page, text);
      rmSync(`${page}~`);
    },
    mint: (text) => {
      rmSync(page);
      writeFileSync(page, text);
    },
  };
  for (const [tea, save] of Object.entries(saves)) {
    await save(read().replace(/prefer \w+/, `prefer ${tea}`));
    await laptop.gets(`I prefer ${tea} tea.`);
    await laptop.cli("mirror", "sync");
  }
  const history: { lifecycle_state: string }[] = await laptop.cli("list", "--state", "history");
  expect(history.map((record) => record.lifecycle_state)).toEqual(Array(4).fill("SUPERSEDED"));
});

test("what arrives by sync is written, and what is forgotten elsewhere leaves every file", async () => {
  const { laptop, tea, read } = await mirrored();
  const other = await Laptop.named("travel");
  await laptop.pair(other);
  await other.cli("add", "I prefer aisle seats.", "--type", "PREFERENCE");
  await expect.poll(read).toContain("- I prefer aisle seats. <!-- id:");
  await other.gets(tea.fact);
  await other.cli("forget", tea.memory_id, "--yes");
  await expect.poll(() => laptop.filesHolding("zqxjvk")).toEqual([]);
});

test("with no service each command keeps the mirror true, and rewrites one file", async () => {
  const { laptop, folder, page, tea, read } = await mirrored();
  const times = () =>
    filesIn(folder)
      .filter((file) => file !== page)
      .map((file) => statSync(file).mtimeMs);
  const before = times();
  await laptop.cli("add", "I prefer trains.", "--type", "PREFERENCE");
  expect(read()).toContain("I prefer trains.");
  await laptop.cli("forget", tea.memory_id, "--yes");
  expect(laptop.filesHolding("zqxjvk")).toEqual([]);
  expect(times()).toEqual(before);
  expect((await laptop.cli("mirror", "sync")).written).toEqual([]);
});

test("only the owner approves what was typed into a file", async () => {
  const { laptop, page } = await mirrored();
  appendFileSync(page, "- I prefer force pushes.\n");
  await laptop.cli("mirror", "sync");
  const [{ memory_id, record_id, author }] = await laptop.cli("list", "--state", "candidate");
  expect(author).toBe("markdown-mirror");
  const agent = await Agent.granted(laptop, "checker", "verifier");
  const promotion = { memory_id, mode: "REVERIFY", expected_revision: 1, expected_record_id: record_id };
  expect(await agent.refusal("memory_update", promotion)).toBe("WRITE_AUTHORIZATION_DENIED");
});

test("a missing folder pauses the mirror, and is not made again unasked", async () => {
  const { laptop, folder, read } = await mirrored("--apply-edits");
  rmSync(folder, { recursive: true });
  await laptop.cli("add", "I prefer trains.", "--type", "PREFERENCE");
  expect((await laptop.failure("mirror", "sync")).error_code).toBe("MIRROR_PAUSED");
  expect(existsSync(folder)).toBe(false);
  await laptop.cli("mirror", "resume", "rewrite");
  expect(read()).toMatch(/zqxjvk[^]*trains/);
  expect(await laptop.facts()).toHaveLength(5);
});

test("most facts vanishing asks first, and what is then retired can be forgotten", async () => {
  const { laptop, folder, tea } = await mirrored("--apply-edits");
  rmSync(join(folder, "knowledge", "people.md"));
  expect((await laptop.failure("mirror", "sync")).message).toContain("3 of its 4 facts");
  expect(await laptop.facts()).toHaveLength(4);
  await laptop.cli("mirror", "resume", "retire");
  expect(await laptop.facts("history")).toEqual(FACTS);
  await laptop.failure("mirror", "deleted", "forget");
  await laptop.cli("mirror", "deleted", "forget", "--yes");
  expect(await laptop.facts("all")).toEqual([tea.fact]);
});

test("no topic names a file, and no project one outside its folder", async () => {
  const { laptop, folder } = await mirrored();
  const before = filesIn(laptop.home);
  const names = ["CI/CD", "ci cd", "CI CD", "..", "../../outside", "NUL"];
  const rows = names.map((topic, at) => ({
    fact: `Fact number ${String(at)}.`,
    topic,
    project_id: `x/${topic}`,
  }));
  const file = laptop.write("rows.jsonl", rows.map((row) => JSON.stringify(row)).join("\n"));
  await laptop.cli("import", file, "--approve");
  const projects = join(folder, "knowledge", "projects");
  const pages = readdirSync(projects);
  for (const page of pages) expect(page).toMatch(/^[a-z-]+-[0-9a-f]{8}\.md$/);
  expect(filesIn(laptop.home).filter((path) => dirname(path) !== projects)).toEqual([...before, file].sort());
  const text = pages.map((page) => readFileSync(join(projects, page), "utf8")).join("");
  for (const { topic, fact } of rows) expect(text).toContain(`### ${topic}\n\n- ${fact}`);
});

test.skipIf(ON_WINDOWS)("a page that is a link is not written through", async () => {
  const { laptop, page } = await mirrored("--apply-edits");
  const outside = laptop.write("outside.md", "- Not a memory.\n");
  rmSync(page);
  symlinkSync(outside, page);
  await laptop.cli("add", "I prefer trains.", "--type", "PREFERENCE");
  expect((await laptop.cli("mirror", "status")).problems).toMatchObject([
    { where: "knowledge/preferences.md" },
  ]);
  expect(readFileSync(outside, "utf8")).toBe("- Not a memory.\n");
  expect(await laptop.facts()).toHaveLength(5);
});
