import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { Desktop } from "../support/desktop.ts";
import { Laptop, ON_LINUX, scratchFolder } from "../support/laptop.ts";
import { AppWindow, KEYS } from "../support/window.ts";
import { joinWindow } from "./laptops.ts";

function startsAtLogin(laptop: Laptop) {
  const folder = join(laptop.home, ".config/autostart");
  return existsSync(folder) && readdirSync(folder).length > 0;
}

describe.runIf(ON_LINUX)("First run", () => {
  test("a tool is connected, rules come in, a laptop joins, and a first fact arrives", async () => {
    const [laptop, other] = [await Laptop.named("Work laptop"), await Laptop.named("Home laptop")];
    const settings = laptop.write(".cursor/mcp.json", "{}");
    laptop.write(".claude/CLAUDE.md", "- Always run the tests before a commit.\n");
    const window = await AppWindow.open(laptop, await Desktop.on(laptop), { firstRun: true });

    await window.shows("Step 1 of 4", "Claude Code", "Cursor");
    await window.press("Connect Cursor");
    await window.press("Test Cursor");
    await window.shows("It works.");
    await window.press("Continue");

    await window.shows("Step 2 of 4", "CLAUDE.md");
    expect(await laptop.facts("all")).toEqual([]);
    await window.press(/^Preview .*CLAUDE\.md/);
    await window.dialog.shows("Always run the tests before a commit.");
    await window.press("Import 1 fact");
    await window.finish("Close");
    await window.press("Continue");
    expect(await laptop.facts("candidate")).toEqual(["Always run the tests before a commit."]);

    await window.shows("Step 3 of 4", "No conversations were found");
    await window.press("Skip");

    await other.startService();
    await window.press(/^Invite a laptop/);
    await joinWindow(window, other);
    await window.finish("Done");
    await window.shows("Paired with Home laptop.");
    await window.press("Continue");

    const arrival = window.get("region", "First call");
    await window.fill("Your first fact", "I like <b>tables</b> more than prose.");
    await window.press("Remember this");
    await window.shows("Restart Cursor", "Search Vouchsafe for:", "I like <b>tables</b> more than prose");
    await arrival.shows("Waiting for the first call");
    await expect.poll(() => startsAtLogin(laptop)).toBe(true);
    const cursor = await Agent.fromEntry(
      laptop,
      JSON.parse(readFileSync(settings, "utf8")).mcpServers.vouchsafe,
    );
    await cursor.recall("answers");
    await arrival.shows("Cursor called, but has got no fact yet");
    expect(await arrival.text()).not.toContain("It works");
    await cursor.recall("I like <b>tables</b> more than prose");
    await arrival.shows("Cursor was given a fact", "I like <b>tables</b> more than prose.", "It works");
    await cursor.store("Prefers <i>short</i> answers.");
    await arrival.shows("Cursor proposed a fact", "Prefers <i>short</i> answers.");
    await window.press("Open Review");
    await window.queue.shows("Prefers <i>short</i> answers.");
  });

  test("a lost laptop's memories come back from its folder, and one of them is what to ask for", async () => {
    const [lost, laptop] = [await Laptop.named("Lost laptop"), await Laptop.named("New laptop")];
    const folder = scratchFolder();
    await lost.cli("add", "I drink tea.");
    const { recovery_phrase } = await lost.cli("sync", "folder", folder);
    await lost.cli("sync", "now");
    const window = await AppWindow.open(laptop, await Desktop.on(laptop), { firstRun: true });
    for (const step of [1, 2, 3]) {
      await window.shows(`Step ${step} of 4`);
      await window.press("Skip");
    }
    await window.press(/^Restore from a folder/);
    await window.fill("Folder", folder);
    await window.fill("Recovery phrase", recovery_phrase);
    await window.finish("Restore");
    await window.shows("This laptop syncs through a folder.");
    await window.press("Continue");
    await window.shows("Once a tool is connected", "Search Vouchsafe for:", "I drink tea");
  });

  test("start at login stays unticked after a restart in the first steps", async () => {
    const laptop = await Laptop.named("Work laptop");
    const desktop = await Desktop.on(laptop);
    async function lastStep() {
      const window = await AppWindow.open(laptop, desktop, { firstRun: true });
      for (const step of [1, 2, 3, 4]) {
        await window.shows(`Step ${step} of 4`);
        await window.press("Skip");
      }
      return { window, atLogin: window.get("checkbox", "Start Vouchsafe when I log in") };
    }
    const first = await lastStep();
    await expect.poll(() => startsAtLogin(laptop)).toBe(true);
    await first.atLogin.click();
    await expect.poll(() => startsAtLogin(laptop)).toBe(false);
    await first.window.close();

    const { window, atLogin } = await lastStep();
    expect(await atLogin.isChecked()).toBe(false);
    await window.press("Open Vouchsafe");
    await window.select("[data-screen=home][aria-current=page]").counts(1);
    expect(startsAtLogin(laptop)).toBe(false);
  });

  test("each step is skipped from the keyboard, nothing is written, and it does not come back", async () => {
    const laptop = await Laptop.named("Work laptop");
    const desktop = await Desktop.on(laptop);
    const window = await AppWindow.open(laptop, desktop, { firstRun: true });
    await window.shows("No AI tool was found.");
    for (const step of [1, 2, 3, 4]) {
      await window.shows(`Step ${step} of 4`);
      await window.get("button", "Skip").evaluate("found[0].focus()");
      await window.hit(KEYS.enter);
    }
    await window.shows("Tell Vouchsafe one thing");

    const atLogin = window.get("checkbox", "Start Vouchsafe when I log in");
    await expect.poll(() => startsAtLogin(laptop)).toBe(true);
    await expect.poll(() => atLogin.isChecked()).toBe(true);
    await atLogin.click();
    await window.press("Back");
    await window.press("Skip");
    await atLogin.counts(1);
    await expect.poll(() => atLogin.isChecked()).toBe(false);
    await window.press("Open Vouchsafe");
    await window.select("[data-screen=home][aria-current=page]").counts(1);
    await expect.poll(() => startsAtLogin(laptop)).toBe(false);
    expect([await laptop.cli("agents", "list"), await laptop.facts("all")]).toEqual([[], []]);

    await window.close();
    await (await AppWindow.open(laptop, desktop, { firstRun: true })).select("[data-screen=home]").counts(1);
  });
});
