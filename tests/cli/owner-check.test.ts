import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { UNKNOWN_ID } from "../bridge/support/scene.ts";
import { Agent } from "../support/agent.ts";
import { Laptop, ON_LINUX } from "../support/laptop.ts";
import { inTerminal } from "./support/terminal.ts";

const AGENT_MARKS = [
  "GEMINI_CLI",
  "CURSOR_AGENT",
  "CLINE_ACTIVE",
  "COPILOT_AGENT",
  "CLAUDE_CODE_CHILD_SESSION",
  "CODEX_THREAD_ID",
  "OPENCODE",
  "WINDSURF_CASCADE_TERMINAL",
  "AI_AGENT",
];

async function guardedLaptop() {
  const laptop = await Laptop.bare();
  await laptop.cli("init", "--keystore", "file");
  return laptop;
}

describe("without a terminal", () => {
  test("every command that acts as the owner is refused", async () => {
    const laptop = await guardedLaptop();
    const onId = [
      "show",
      "approve",
      "reject",
      "reverify",
      "mark-stale",
      "retire",
      "restore",
      "forget --yes",
      `resolve --keep ${UNKNOWN_ID}`,
    ];
    for (const line of [
      ...onId.map((command) => `${command} ${UNKNOWN_ID}`),
      `replace ${UNKNOWN_ID} tea`,
      "add tea",
      "list",
      "search tea",
      "context tea",
      "import CLAUDE.md",
      "reindex",
      "agents list",
      "agents grant coder verifier",
      "agents default none",
      "devices list",
      "devices invite",
      "devices join ticket",
      "sync status",
      "sync now",
      "init --allow-scripts",
      "init --device-name mine",
    ]) {
      expect((await laptop.failure(...line.split(" "))).error_code, line).toBe("OWNER_REQUIRED");
    }
  });

  test("a refused command makes no vault, so scripts can still be allowed on a new one", async () => {
    const laptop = await Laptop.bare();
    expect((await laptop.failure("list")).message).toContain("init --allow-scripts");
    expect(existsSync(laptop.vault)).toBe(false);
    await laptop.cli("init", "--allow-scripts");
    expect(await laptop.cli("list")).toEqual([]);
  });

  test("a vault that a bridge made cannot be opened to scripts", async () => {
    const laptop = await Laptop.bare();
    await (await Agent.connect(laptop, "coder")).status();
    expect((await laptop.failure("init", "--allow-scripts")).error_code).toBe("OWNER_REQUIRED");
  });

  test("init can be repeated, and scripts can be shut out again", async () => {
    const laptop = await Laptop.named("desk");
    expect(await laptop.cli("init")).toMatchObject({
      allow_scripts: true,
      keystore: "file",
      device_name: "desk",
    });
    await laptop.cli("init", "--no-allow-scripts");
    expect((await laptop.failure("list")).error_code).toBe("OWNER_REQUIRED");
  });
});

describe.runIf(ON_LINUX)("at a terminal", () => {
  test.each([
    ["", 0],
    ["</dev/null", 0],
    ["2>/dev/null", 0],
    ["</dev/null 2>/dev/null", 1],
  ])("with the redirection %j, add exits %i", async (redirect, code) => {
    expect((await inTerminal(await guardedLaptop(), ["add", "Likes tea"], { redirect })).code).toBe(code);
  });

  test.each(AGENT_MARKS)("that %s marks as an agent's, the owner's commands are refused", async (mark) => {
    const laptop = await guardedLaptop();
    for (const args of [
      ["add", "Likes tea"],
      ["init", "--allow-scripts"],
    ]) {
      const { code, screen } = await inTerminal(laptop, ["--json", ...args], { env: { [mark]: "1" } });
      expect([code, JSON.parse(screen).error_code]).toEqual([1, "OWNER_REQUIRED"]);
    }
  });

  test("CLAUDECODE alone does not shut the owner out", async () => {
    expect((await inTerminal(await guardedLaptop(), ["list"], { env: { CLAUDECODE: "1" } })).code).toBe(0);
  });

  test("the owner can allow scripts", async () => {
    const laptop = await guardedLaptop();
    await inTerminal(laptop, ["init", "--allow-scripts"]);
    expect(await laptop.cli("list")).toEqual([]);
  });

  test.each([
    ["y", []],
    ["Yes", []],
    ["n", ["Likes tea"]],
    ["", ["Likes tea"]],
  ])("forget shows the fact, and the answer %j leaves %j", async (answer, left) => {
    const laptop = await Laptop.named("desk");
    const { memory_id } = await laptop.cli("add", "Likes tea");
    expect((await inTerminal(laptop, ["forget", memory_id], { answer })).screen).toContain("Likes tea");
    expect(await laptop.facts()).toEqual(left);
  });
});
