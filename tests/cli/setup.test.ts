import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { repository } from "../bridge/support/checkouts.ts";
import { talkToClaudeCode } from "../support/history.ts";
import { Laptop, ON_LINUX, ON_WINDOWS } from "../support/laptop.ts";
import { atTerminal, inTerminal } from "./support/terminal.ts";

const FILES = {
  ".claude.json": '{"theme":"dark"}',
  ".claude/CLAUDE.md": "- Answer in plain words.",
  ".codex/config.toml": "# mine\r\n",
};

async function newcomer() {
  const laptop = await Laptop.named("desk");
  for (const [name, text] of Object.entries(FILES)) laptop.write(name, text);
  talkToClaudeCode(laptop, { folder: "/home/me/bakery", daysAgo: 2, turns: [["Use grams.", "I will."]] });
  onTestFinished(async () => void (await laptop.run("serve", "--stop")));
  return laptop;
}

const everything = (laptop: Laptop) => readdirSync(laptop.home, { recursive: true }).sort();

// On Windows, the start at login is in the real user's registry.
describe.skipIf(ON_WINDOWS)("setup and uninstall", () => {
  test("without a terminal neither does anything unconfirmed", async () => {
    const laptop = await newcomer();
    const before = everything(laptop);
    for (const command of ["setup", "uninstall"])
      expect((await laptop.failure(command)).message).toContain("--yes");
    expect(everything(laptop)).toEqual(before);
  });

  test("--yes connects and imports for review, and uninstall leaves only the memories", async () => {
    const laptop = await newcomer();
    const rules = join(repository(laptop, "app", "https://example.org/team/app.git"), "AGENTS.md");
    const before = everything(laptop);
    await laptop.cli("add", "I like tables.", "--type", "preference");
    await laptop.cli("connect", "codex", "--no-hooks", "--level", "read-only");

    const done = await laptop.cli("setup", "--yes");
    expect(done).toMatchObject({ imported: 1, waiting: 1, login: null, failures: [] });
    expect(done.given).toContain("I like tables.");
    expect(await laptop.cli("agents", "list")).toMatchObject([
      { agent_id: "claude-code", write_profile: "delegated-candidate", journal: false },
      { agent_id: "codex", write_profile: "read-only" },
    ]);
    expect(existsSync(join(laptop.home, ".codex/hooks.json"))).toBe(false);
    expect(await laptop.cli("journal", "list")).toEqual([]);
    expect((await laptop.cli("sync", "status")).running).toBe(false);

    expect(await laptop.cli("setup", "--yes", "--service")).toMatchObject({ imported: 0 });
    expect((await laptop.cli("sync", "status")).running).toBe(true);
    for (const file of [rules, join(laptop.home, ".claude/CLAUDE.md")])
      await laptop.cli("rules", "write", file);

    const { stdout } = await laptop.run("uninstall", "--yes");
    expect(stdout).toMatch(/Stopped the service.*Your memories stay in \S*vault/s);
    expect([everything(laptop), existsSync(rules)]).toEqual([before, false]);
    for (const [name, text] of Object.entries(FILES))
      expect(readFileSync(join(laptop.home, name), "utf8")).toBe(text);
    expect(await laptop.facts("all")).toHaveLength(2);
  });

  test("a tool whose settings are broken is named, and holds up no other", async () => {
    const laptop = await newcomer();
    laptop.write(".claude.json", "{,");
    const { code, stdout } = await laptop.run("--json", "setup", "--yes");
    expect(code).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject({
      error_code: "CONNECT_FAILED",
      connected: [{ client: "codex" }],
      imported: 1,
    });
  });

  test("a settings file that was cut short keeps its backup, the one good copy", async () => {
    const laptop = await newcomer();
    await laptop.cli("setup", "--yes");
    const file = laptop.write(".claude.json", '{"theme":"da');
    expect((await laptop.failure("uninstall", "--yes")).message).toContain(".claude.json");
    expect(readFileSync(`${file}.vouchsafe-backup`, "utf8")).toBe(FILES[".claude.json"]);
  });

  test.runIf(ON_LINUX)("at a terminal it does what is chosen, and ends with a fact", async () => {
    const laptop = await newcomer();
    const setup = atTerminal(laptop, ["setup"]);
    await setup.answers("Connect them?", "1");
    await setup.answers("Import them?", "n");
    await setup.answers("See which there are?", "y");
    await setup.answers("Read them?", "y");
    await setup.answers("write and read it?", "y");
    await setup.answers("Download it", "");
    await setup.answers("whenever you log in?", "n");
    await setup.answers("Enter to skip", "I like Tables.");
    const { code, screen } = await setup.ends;
    expect(code).toBe(0);
    expect(screen).toMatch(/What Claude Code now gets.*- I like Tables\./s);
    expect(await laptop.cli("agents", "list")).toMatchObject([{ agent_id: "claude-code", journal: true }]);
    expect(await laptop.cli("journal", "list")).toHaveLength(2);
    expect(await laptop.facts("candidate")).toEqual([]);

    rmSync(laptop.vault, { recursive: true });
    expect((await inTerminal(laptop, ["uninstall"], { answer: "y" })).code).toBe(0);
    expect(readFileSync(join(laptop.home, ".claude.json"), "utf8")).toBe(FILES[".claude.json"]);
    expect(existsSync(laptop.vault)).toBe(false);
  });
});
