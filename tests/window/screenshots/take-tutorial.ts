// Follows docs/tutorial.md on two laptops, and takes its pictures.

import { setTimeout as pause } from "node:timers/promises";
import { expect, test } from "vitest";
import { Agent } from "../../support/agent.ts";
import { Desktop } from "../../support/desktop.ts";
import { Laptop } from "../../support/laptop.ts";
import { serveOnOneNetwork } from "../../support/network.ts";
import { AppWindow } from "../../support/window.ts";
import { SETTLE_MILLISECONDS, shoot } from "./camera.ts";
import { shareEverything } from "../laptops.ts";

const FACT = "I write commit messages in English.";

async function picture(window: AppWindow, name: string) {
  await pause(SETTLE_MILLISECONDS);
  await shoot(window, `tutorial-${name}`);
}

async function desktopOn(laptop: Laptop) {
  const desktop = await Desktop.on(laptop);
  await desktop.startNotifications();
  return desktop;
}

async function firstStart(laptop: Laptop, desktop: Desktop, tool: string) {
  const window = await AppWindow.open(laptop, desktop, { firstRun: true });
  await window.resize(900, 600);
  await window.press(`Connect ${tool}`);
  await window.press(`Test ${tool}`);
  await window.shows("It works.");
  return window;
}

async function skipTheOtherSteps(window: AppWindow) {
  await window.press("Continue");
  for (const step of [2, 3, 4]) {
    await window.shows(`Step ${step} of 4`);
    await window.press("Skip");
  }
  await window.shows("Now try it");
}

test("the tutorial", async () => {
  const [work, home] = [await Laptop.named("Work laptop"), await Laptop.named("Home laptop")];
  work.write(".claude.json", "{}");
  home.write(".cursor/mcp.json", "{}");
  const [atWork, atHome] = [await desktopOn(work), await desktopOn(home)];
  await serveOnOneNetwork(work, home);

  const first = await firstStart(work, atWork, "Claude Code");
  await picture(first, "connect");
  await skipTheOtherSteps(first);
  await first.press("Remember this");
  await first.shows("Search Vouchsafe for");
  const claude = await Agent.connect(work, "claude-code");
  await claude.recall("I prefer short answers");
  await first.shows("Claude Code was given a fact");
  await picture(first, "try");
  await claude.store(FACT, { memory_type: "PREFERENCE" });
  await first.press("Open Review");
  await first.details.shows(FACT);
  await picture(first, "review");
  await first.details.press(/^Approve/);
  await work.gets(FACT);
  await first.press("Dismiss");

  const second = await firstStart(home, atHome, "Cursor");
  await skipTheOtherSteps(second);
  await second.press("Open Vouchsafe");
  await first.goTo("Devices");
  await first.press("Invite");
  await first.dialog.shows("type this code");
  await picture(first, "invite");
  await second.goTo("Devices");
  await second.press("Join");
  await second.fill("Code or ticket", /\d{4}\D\d{4}/.exec(await first.dialog.text())?.[0] ?? "");
  await second.dialog.press("Join");
  await shareEverything(first);
  await shareEverything(second);
  await second.finish("Not now");
  await second.shows("Up to date");
  await picture(second, "paired");

  await home.gets(FACT);
  const cursor = await Agent.connect(home, "cursor");
  expect(await cursor.recall("the language of commit messages")).toEqual([FACT]);
  await second.goTo("Activity");
  await second.shows(FACT);
  await picture(second, "recalled");
});
