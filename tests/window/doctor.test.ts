import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Desktop } from "../support/desktop.ts";
import { Laptop, ON_LINUX } from "../support/laptop.ts";
import { AppWindow, KEYS } from "../support/window.ts";

describe.runIf(ON_LINUX)("the doctor in the window", () => {
  test("finds a broken tool, leads to where it is mended, and copies its report", async () => {
    const laptop = await Laptop.named("Work laptop");
    const vouchsafe = { command: join(laptop.home, "uninstalled"), args: ["mcp"] };
    laptop.write(".cursor/mcp.json", JSON.stringify({ mcpServers: { vouchsafe } }));
    const desktop = await Desktop.on(laptop);
    await desktop.startNotifications();
    const window = await AppWindow.open(laptop, desktop);
    await laptop.serviceRuns();
    await window.run("Check for problems");
    await window.shows("1 thing needs attention", join(laptop.vault, "vouchsafe.log"));
    const cursor = window.get("listitem", "Cursor");
    await cursor.shows("a program that is not there", vouchsafe.command);
    await cursor.press("Open Agents");
    await window.select("h1").shows("Agents");

    await laptop.cli("connect", "cursor", "--no-hooks");
    await window.goTo("Doctor");
    await window.shows("Nothing needs mending");
    await window.press("Copy report");
    await window.shows("Copied");
    await window.hit(KEYS.control, "n");
    await window.dialog.counts(1);
    await window.hit(KEYS.control, "v");
    const pasted = () => window.evaluate<string>("document.activeElement.value");
    await expect.poll(pasted).toBe((await laptop.run("doctor")).stdout.trimEnd());
  });

  test("is within reach when the vault cannot be opened, which the app logs", async () => {
    const laptop = await Laptop.named("Work laptop");
    writeFileSync(join(laptop.vault, "vault.db"), "not a database ".repeat(500));
    const window = await AppWindow.open(laptop, await Desktop.on(laptop), { firstRun: true });
    await window.press("Run the doctor");
    await window.dialog.get("listitem", "Vault").shows("Its file is damaged", "restore a backup");
    await window.dialog.get("listitem").counts(1);
    expect(readFileSync(join(laptop.vault, "vouchsafe.log"), "utf8")).toMatch(/ app\[.*BACKEND_UNAVAILABLE/);
  });
});
