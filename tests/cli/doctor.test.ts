import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { Disk, HAS_MOUNTS } from "../faults/support/disk.ts";
import { Database } from "../support/database.ts";
import { findings, verdicts } from "../support/doctor.ts";
import { CLI, Laptop, ON_LINUX, ON_WINDOWS } from "../support/laptop.ts";
import { fetchedModel } from "../support/model.ts";

/** Where SQLite's file header keeps `user_version`. */
const VERSION_OFFSET = 60;

test.runIf(ON_LINUX)("on a bare server, with no terminal, nothing unused is a fault", async () => {
  const laptop = await Laptop.bare();
  await laptop.cli("init");
  expect(await verdicts(laptop)).toEqual([
    "ok VAULT_SOUND",
    "ok INDEX_SOUND",
    "note KEYRING_UNNEEDED",
    "note NOTIFICATIONS_NO_DESKTOP",
    "note MODEL_NOT_INSTALLED",
    "note SERVICE_UNUSED",
    "note SYNC_UNUSED",
    "note NO_CLIENTS",
  ]);
  const { stdout } = await laptop.run("doctor");
  expect(stdout).toContain(join(laptop.vault, "vouchsafe.log"));
  expect(stdout).toContain("Nothing needs mending.");
});

describe("the vault", () => {
  test("is not made by the doctor", async () => {
    const laptop = await Laptop.bare();
    expect(await verdicts(laptop, "vault")).toEqual(["note VAULT_NOT_MADE"]);
    expect(existsSync(laptop.vault)).toBe(false);
  });

  test.each([
    ["VAULT_WRECKED", (bytes: Buffer) => bytes.fill("not a database ")],
    ["VAULT_NEWER", (bytes: Buffer) => bytes.writeUInt32BE(999, VERSION_OFFSET)],
  ])("%s exits 1 with the findings and the error, and is left untouched", async (code, spoil) => {
    const laptop = await Laptop.named("desk");
    await laptop.cli("connect", "cursor");
    const database = join(laptop.vault, "vault.db");
    const bytes = readFileSync(database);
    spoil(bytes);
    writeFileSync(database, bytes);

    const failure = await laptop.failure("doctor");
    expect(failure).toMatchObject(await laptop.failure("list"));
    expect(failure).toHaveProperty("findings.0", expect.objectContaining({ code, status: "fault" }));
    const printed = await laptop.run("doctor");
    expect(printed).toMatchObject({ code: 1, stderr: `Error: ${failure.message}\n` });
    expect(printed.stdout).toMatch(/FAULT +Vault: .*\n +To mend it: /);
    expect(readFileSync(database).equals(bytes)).toBe(true);
  });

  test.skipIf(ON_WINDOWS)("with a file in its way is not taken for one that is yet to be made", async () => {
    const laptop = await Laptop.bare();
    writeFileSync(laptop.vault, "in the way");
    expect(await laptop.failure("doctor")).toHaveProperty("findings.0.code", "VAULT_UNUSABLE");
  });

  test.skipIf(ON_WINDOWS)("should be private", async () => {
    const laptop = await Laptop.named("desk");
    chmodSync(laptop.vault, 0o755);
    expect(await verdicts(laptop, "vault")).toEqual(["warning VAULT_EXPOSED"]);
  });

  test("has its damaged index rebuilt", async () => {
    const laptop = await Laptop.named("desk");
    await laptop.cli("add", "Likes tea");
    new Database(laptop).run("DELETE FROM memories");
    expect(await verdicts(laptop, "index")).toEqual(["note INDEX_REBUILT"]);
    expect(await verdicts(laptop, "index")).toEqual(["ok INDEX_SOUND"]);
    expect(await laptop.facts()).toEqual(["Likes tea"]);
  });

  test("with a damaged memory counts it, and can still be used", async () => {
    const laptop = await Laptop.named("desk");
    const { memory_id } = (await laptop.cli("add", "Likes tea")) as { memory_id: string };
    await laptop.cli("add", "Likes jam");
    new Database(laptop).run(
      `UPDATE documents SET bytes = x'00' WHERE id = x'${memory_id.replaceAll("-", "")}'`,
    );
    expect(await findings(laptop, "vault")).toMatchObject([
      { code: "DOCUMENTS_DAMAGED", count: 1, detail: memory_id },
    ]);
    await laptop.cli("forget", memory_id, "--yes");
    expect(await verdicts(laptop, "vault")).toEqual(["ok VAULT_SOUND"]);
  });

  test.runIf(HAS_MOUNTS)("on a full or read-only disk is at fault, but can still be read", async () => {
    const laptop = await Laptop.named("desk");
    const disk = await Disk.under(laptop, 4);
    expect(await verdicts(laptop, "vault")).toEqual(["warning DISK_NEARLY_FULL"]);
    disk.fill();
    expect(await verdicts(laptop, "vault")).toContain("fault VAULT_UNWRITABLE");
    disk.free();
    disk.mountReadOnly();
    expect(await verdicts(laptop, "vault")).toContain("fault VAULT_UNWRITABLE");
  });
});

test("each client is told apart, and connecting it again mends it", async () => {
  const laptop = await Laptop.named("desk");
  const elsewhere = join(laptop.folder, "another vault");
  const args = (client: string, home = laptop.vault) => ["mcp", "--home", home, "--agent-id", client];
  const enter = (file: string, command: string, args: string[]) =>
    laptop.write(file, JSON.stringify({ mcpServers: { vouchsafe: { command, args } } }));
  await laptop.cli("connect", "vscode");
  await laptop.cli("connect", "zed", "--level", "none");
  enter(".claude.json", join(laptop.home, "uninstalled"), args("claude-code"));
  enter(".cursor/mcp.json", CLI, [...args("cursor"), "--write-profile", "root"]);
  enter(".gemini/settings.json", CLI, args("gemini", elsewhere));
  laptop.write(".codex/config.toml", "[mcp_servers.vouchsafe]\ncommand = \n");
  laptop.write(".config/opencode/opencode.json", "{ broken, but nothing of ours");

  const byClient = async () => new Map((await findings(laptop, "clients")).map((it) => [it.client, it]));
  const found = await byClient();
  expect([...found].map(([client, { code }]) => [client, code])).toEqual([
    ["claude-code", "CLIENT_PROGRAM_MISSING"],
    ["cursor", "CLIENT_FAILING"],
    ["vscode", "CLIENT_WORKS"],
    ["codex", "CLIENT_UNREADABLE"],
    ["gemini", "CLIENT_OUTDATED"],
    ["zed", "CLIENT_SHUT_OUT"],
  ]);
  expect(found.get("cursor")?.detail).toContain("--write-profile");
  expect(found.get("codex")?.detail).toContain("line 2");
  expect(existsSync(elsewhere)).toBe(false);

  for (const client of ["claude-code", "gemini"] as const) {
    const advised = /`vouchsafe (.*?)`/.exec(found.get(client)?.remedy ?? "")?.[1] ?? "";
    await laptop.cli(...advised.split(" "));
    expect((await byClient()).get(client)?.code).toBe("HOOKS_NEVER_RAN");
    await laptop.runWithInput('{"hook_event_name": "SessionStart"}', "hook", client);
    expect((await byClient()).get(client)?.code).toBe("CLIENT_WORKS");
  }
});

test("the model is read through, and wants the service", async () => {
  const laptop = await Laptop.named("desk");
  const { folder } = (await laptop.cli("model", "status")) as { folder: string };
  mkdirSync(folder, { recursive: true });
  for (const name of ["tokenizer.json", "model.safetensors"]) writeFileSync(join(folder, name), "cut short");
  expect(await verdicts(laptop, "model")).toEqual(["fault MODEL_DAMAGED"]);
  laptop.env.VOUCHSAFE_MODELS = dirname(await fetchedModel());
  expect(await verdicts(laptop)).toEqual(
    expect.arrayContaining(["ok MODEL_SOUND", "warning SERVICE_STOPPED"]),
  );
});

test.skipIf(ON_WINDOWS)("a service that has hung is told from one that runs or was killed", async () => {
  const laptop = await Laptop.named("desk");
  await laptop.startService();
  expect(await verdicts(laptop, "service")).toEqual(["ok SERVICE_RUNNING"]);
  laptop.signalService("SIGSTOP");
  expect(await verdicts(laptop, "service")).toEqual(["fault SERVICE_STUCK"]);
  await laptop.stopService("SIGKILL");
  expect(await verdicts(laptop, "service")).toEqual(["note SERVICE_UNUSED"]);
});

test("sync's faults are found, and no memory, laptop or folder is named", async () => {
  const [laptop, other] = [await Laptop.named("Okapi"), await Laptop.named("Quokka")];
  const folder = join(laptop.home, "Narwhal");
  mkdirSync(folder);
  await laptop.cli("add", "Zanzibar is where I keep bees.");
  await laptop.cli("connect", "cursor");
  await laptop.pair(other);
  await laptop.cli("sync", "folder", folder);
  expect(await verdicts(laptop, "sync")).toEqual(["ok SYNC_SOUND"]);

  await laptop.stopService();
  renameSync(folder, `${folder} moved`);
  for (const name of readdirSync(laptop.vault)) if (name.endsWith(".key")) rmSync(join(laptop.vault, name));
  expect(await verdicts(laptop)).toEqual(
    expect.arrayContaining(["fault DEVICE_KEY_LOST", "warning SERVICE_STOPPED", "fault FOLDER_MISSING"]),
  );
  expect(JSON.stringify(await laptop.cli("doctor"))).not.toMatch(/Zanzibar|Okapi|Quokka|Narwhal/);
  expect(readdirSync(laptop.vault).filter((name) => name.endsWith(".key"))).toEqual([]);
});

test("a laptop that was removed is told how to come back", async () => {
  const [laptop, other] = [await Laptop.named("desk"), await Laptop.named("travel")];
  await laptop.pair(other);
  await other.cli("devices", "remove", "desk");
  await expect.poll(() => verdicts(laptop, "sync")).toEqual(["fault DEVICE_REMOVED"]);
  await laptop.cli("devices", "reset");
  expect(await verdicts(laptop, "sync")).toEqual(["note SYNC_UNUSED"]);
});

test("hooks that cannot run are at fault, though the bridge can", async () => {
  const laptop = await Laptop.named("desk");
  await laptop.cli("connect", "claude-code", "--hooks");
  const settings = readFileSync(join(laptop.home, ".claude/settings.json"), "utf8");
  laptop.write(".claude/settings.json", `${settings},`);
  expect(await verdicts(laptop, "clients")).toEqual(["fault CLIENT_UNREADABLE"]);
  laptop.write(".claude/settings.json", settings.replace(/(?= --home)|(?<=vouchsafe\.exe)/g, "-gone"));
  expect(await verdicts(laptop, "clients")).toEqual(["fault CLIENT_PROGRAM_MISSING"]);
  await laptop.cli("connect", "claude-code");
  await laptop.cli("connect", "codex");
  expect(await verdicts(laptop, "clients")).toEqual(["warning HOOKS_NEVER_RAN", "warning HOOKS_UNTRUSTED"]);
  await laptop.cli("disconnect", "codex");
  await laptop.cli("connect", "claude-code", "--no-hooks");
  expect(await verdicts(laptop, "clients")).toEqual(["ok CLIENT_WORKS"]);
});

test("a paused mirror is reported", async () => {
  const laptop = await Laptop.named("desk");
  const folder = join(laptop.home, "notes");
  await laptop.cli("add", "Likes tea");
  await laptop.cli("mirror", "enable", folder);
  rmSync(folder, { recursive: true });
  await laptop.run("mirror", "sync");
  expect(await verdicts(laptop, "vault")).toEqual(["warning MIRROR_PAUSED"]);
});
