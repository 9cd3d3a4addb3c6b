// The files of each release must open in every later one. Mend the code, and never the files.

import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { version as thisVersion } from "../../package.json";
import { Agent } from "../support/agent.ts";
import { Laptop, scratchFolder } from "../support/laptop.ts";
import { checkOutApp, contentsOf, FIXTURES, FORGOTTEN, FORMATS, WATCHED } from "./fixture.ts";

const VERSIONS = readdirSync(FIXTURES);

test("this version has left its files", () => {
  expect(VERSIONS, "Run `npm run fixtures`.").toContain(thisVersion);
});

describe.each(VERSIONS)("of version %s", (version) => {
  const file = (name: string) => join(FIXTURES, version, name);
  const { exported, ...contents } = JSON.parse(readFileSync(file("expected.json"), "utf8"));

  async function withVault() {
    const laptop = await Laptop.bare();
    cpSync(file("vault"), laptop.vault, { recursive: true });
    return laptop;
  }

  function copyOfFolder() {
    const folder = scratchFolder();
    cpSync(file("sync-folder"), folder, { recursive: true });
    return folder;
  }

  /** Later versions may add fields. */
  async function expectEverything(laptop: Laptop) {
    expect(await contentsOf(laptop)).toMatchObject(contents);
    const again = laptop.write("again.jsonl", JSON.stringify({ fact: FORGOTTEN }));
    expect(await laptop.cli("import", again)).toMatchObject({ imported: 0 });

    const coder = await Agent.connect(laptop, "coder", { cwd: checkOutApp(laptop) });
    expect(await coder.recall("العربية")).toEqual(["أفضّل الردود القصيرة باللغة العربية."]);
    expect(await coder.recall("گزارش")).toEqual(["گزارش‌ها را همیشه به فارسی می‌نویسم."]);
    expect(await coder.recall("needs Node 20")).toContain(WATCHED.fact);
    laptop.write(WATCHED.file, "node = 22\n");
    expect(await coder.recall("needs Node 20")).not.toContain(WATCHED.fact);
    const [waiting] = await laptop.cli("list", "--state", "candidate");
    expect(await laptop.cli("approve", waiting.memory_id)).toMatchObject({ revision: 2 });
  }

  test("the vault opens whole", async () => {
    const laptop = await withVault();
    expect(await laptop.cli("agents", "activity")).not.toEqual([]);
    expect(await laptop.cli("import", "--history")).toHaveLength(1);
    expect(await laptop.cli("devices", "list")).toMatchObject([{ name: "desk" }, { name: "travel" }]);
    await expectEverything(laptop);
  });

  test("the vault's index is built anew from its documents, and its key still opens the folder", async () => {
    const laptop = await withVault();
    expect(await laptop.cli("reindex")).toEqual({ unreadable: 0 });
    expect(await laptop.cli("sync", "folder", copyOfFolder())).toMatchObject({ recovery_phrase: null });
    const { folder, devices } = await laptop.cli("sync", "now");
    expect(folder.problems).toEqual([]);
    if (version === "0.1.0") expect(devices[0].problem).toContain("Upgrade that laptop");
    expect(await contentsOf(laptop)).toMatchObject(contents);
  });

  test("a project that is restricted after the upgrade leaves no trace on a new laptop", async () => {
    const [laptop, home] = [await withVault(), await Laptop.named("home")];
    await laptop.cli("projects", "keep-on", "example.org/team/app", "here", "--yes");
    await laptop.pair(home);
    await home.gets("I drink tea, never coffee.");
    expect(await home.cli("agents", "list")).toContainEqual(
      expect.objectContaining({ agent_id: "checker", projects: [] }),
    );
    // A document's history may be deflated, so what it would read back is checked too.
    expect([home.filesHolding("team/app"), await home.cli("projects", "list")]).toEqual([[], []]);
  });

  test("the backup restores whole", async () => {
    const laptop = await Laptop.named("new");
    expect(await laptop.cli("backup", "restore", file("backup.vouchsafe"))).toMatchObject({ unreadable: 0 });
    await expectEverything(laptop);
  });

  test("the sync folder and its phrase recover everything", async () => {
    const [laptop, phrase] = [await Laptop.named("new"), readFileSync(file("recovery-phrase.txt"), "utf8")];
    const { code, stderr } = await laptop.runWithInput(phrase, "sync", "folder", copyOfFolder(), "--recover");
    expect(code, stderr).toBe(0);
    await expectEverything(laptop);
  });

  test.each(FORMATS)("the %s export imports whole", async (format) => {
    const laptop = await Laptop.named("new");
    const copy = laptop.write(`export.${format}`, readFileSync(file(`export.${format}`)));
    expect(await laptop.cli("import", copy)).toMatchObject({ imported: exported.length, skipped: [] });
    const fields = ["fact", "scope", "topic", ...(format === "md" ? [] : ["memory_type", "subject", "tags"])];
    const kept = (records: Record<string, unknown>[]) =>
      records.map((record) => JSON.stringify(fields.map((field) => record[field]))).sort();
    expect(kept(await laptop.cli("list", "--state", "candidate"))).toEqual(kept(exported));
  });
});
