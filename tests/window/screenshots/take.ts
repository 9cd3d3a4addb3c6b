// Pictures every screen and dialog, into `target/screenshots`. It is no part of the normal run.

import { rmSync, writeFileSync } from "node:fs";
import { test } from "vitest";
import { Desktop } from "../../support/desktop.ts";
import { Laptop } from "../../support/laptop.ts";
import { AppWindow, KEYS } from "../../support/window.ts";
import { writeJsonl } from "../samples.ts";
import { photograph, THEMES } from "./camera.ts";
import { fill } from "./fill.ts";

test.for(THEMES)("%s", async ([theme, gtkTheme]) => {
  const laptop = await Laptop.bare();
  laptop.env.GTK_THEME = gtkTheme;
  const desktop = await Desktop.on(laptop);
  writeFileSync(laptop.vault, "");
  let window = await AppWindow.open(laptop, desktop);

  const picture = (name: string) => photograph(window, name, theme);

  async function pictureDialog(name: string, button: string | RegExp, within = window.get("main")) {
    await within.press(button);
    await picture(name);
    await window.hit(KEYS.escape);
  }

  await picture("broken-vault");
  await window.close();
  rmSync(laptop.vault);
  await laptop.cli("init", "--allow-scripts", "--device-name", "Work laptop");
  window = await AppWindow.open(laptop, desktop);
  for (const screen of ["Memories", "Review", "Agents", "General", "Devices"] as const) {
    await window.goTo(screen);
    await picture(`empty-${screen.toLowerCase()}`);
  }
  await pictureDialog("join", "Join");
  await pictureDialog("rename", "Rename");
  await window.press("Invite");
  await picture("no-keyring");
  await window.press("Keep the key in a file");
  await picture("invite");
  await window.finish("Close");

  await desktop.startNotifications();
  await fill(laptop);
  await picture("devices");
  await window.goTo("Agents");
  await picture("agents");
  await pictureDialog("limits", "Limits for cursor");
  await pictureDialog("add-agent", "Add agent");

  await window.goTo("Review");
  await picture("review");
  await pictureDialog("reject", "Reject");
  await pictureDialog("review-all", "Review all…", window.queue.get("group", "CLAUDE.md"));
  await window.queue.get("group", "Conflicts").get("listitem").click();
  await picture("conflict");
  await pictureDialog("new-text", "Write a new text");
  await window.queue.get("group", "Gone stale").get("listitem").click();
  await picture("stale");
  await window.details.press("Retire");

  await window.goTo("Memories");
  await window.memories.press(/Node 22/);
  await picture("memories");
  await pictureDialog("edit", "Edit");
  await pictureDialog("forget", "Forget");
  await window.choose("Filter by state", "Any state");
  await picture("any-state");
  await window.press("Import");
  await window.fill(
    "Or type a path",
    writeJsonl(laptop, [{ fact: "Likes green tea." }, "{ not JSON", { fact: "" }]),
  );
  await window.press("Check files");
  await picture("import");
  await window.press("Import 1 fact");
  await picture("imported");
});
