// Pictures pairing, the ways to sync when apart, and what goes wrong with them.

import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "vitest";
import { Desktop } from "../../support/desktop.ts";
import { Laptop } from "../../support/laptop.ts";
import { serveOnOneNetwork } from "../../support/network.ts";
import { AppWindow, KEYS } from "../../support/window.ts";
import { copyOf, joinedBy, openDevices, shareEverything } from "../laptops.ts";
import { photograph } from "./camera.ts";

test("sync", async () => {
  const [laptop, home] = [await Laptop.named("Work laptop"), await Laptop.named("Home laptop")];
  const folder = join(laptop.home, "Dropbox", "Vouchsafe");
  mkdirSync(folder, { recursive: true });
  const desktop = await Desktop.on(laptop);
  await desktop.startNotifications();
  await serveOnOneNetwork(laptop, home);
  const window = await AppWindow.open(laptop, desktop);
  const picture = (name: string) => photograph(window, name);

  async function pictureDialog(name: string, button: string) {
    await window.press(button);
    await picture(name);
    await window.hit(KEYS.escape);
  }

  await window.goTo("Devices");
  await pictureDialog("invite-code", "Invite");
  await pictureDialog("rename", "Rename");
  await pictureDialog("restore", "Restore from a folder");
  await window.press("Join");
  await window.fill("Code or ticket", (await home.cli("devices", "invite")).ticket);
  await window.dialog.press("Join");
  await shareEverything(window);
  await window.get("radio", "Through a folder").click();
  await picture("when-apart");
  await window.press("Continue");
  await window.fill("Folder", folder);
  await picture("folder");
  await window.press("Use this folder");
  await window.dialog.shows("I have saved it");
  await picture("phrase");
  await window.get("checkbox", "I have saved it").click();
  await window.finish("Done");
  await window.press("Choose a relay");
  await window.get("radio", "Your own relay").click();
  await picture("relay");
  await window.hit(KEYS.escape);
  await picture("in-sync");
  await pictureDialog("remove", "Remove Home laptop");
  await pictureDialog("reset", "Reset");

  await home.stopService();
  await home.cli("add", "Backups run at midnight.");
  await home.cli("sync", "folder", folder);
  await laptop.gets("Backups run at midnight.");
  rmSync(folder, { recursive: true });
  await laptop.cli("add", "Lunch is at noon.");
  await window.shows("is not there");
  await picture("out-of-sync");
});

test("notices", async () => {
  const work = await Laptop.named("Work laptop");
  await work.startService();
  const copy = await copyOf(await joinedBy(work, "Home laptop"));
  const window = await openDevices(copy);
  await window.get("listitem", /^Work laptop/).shows("Up to date");
  await window.shows("a copy of");
  await photograph(window, "copied");
  await work.cli("devices", "remove", await copy.id());
  await window.shows("removed by");
  await photograph(window, "removed");
});

test("a laptop that was reset", async () => {
  const work = await Laptop.named("Work laptop");
  const folder = join(work.home, "Dropbox");
  mkdirSync(folder);
  const window = await openDevices(work);
  await window.press("Restore from a folder");
  await window.fill("Folder", folder);
  await window.fill("Recovery phrase", "legal winner thank");
  await window.dialog.press("Restore");
  await window.dialog.shows("not 3");
  await photograph(window, "phrase-mistyped");
  await window.hit(KEYS.escape);

  const home = await joinedBy(work, "Home laptop");
  await home.cli("sync", "folder", folder);
  await home.cli("sync", "now");
  await work.cli("sync", "folder", folder);
  await home.cli("devices", "reset");
  await home.cli("devices", "join", (await work.cli("devices", "invite")).ticket);
  await window.shows("Old entry");
  await photograph(window, "old-entry");
  await window.press("Remove the old Home laptop");
  await window.dialog.press("Remove");
  await window.shows("is revoked");
  await photograph(window, "phrase-revoked");
});

test("which laptops keep what", async () => {
  const [work, desk] = [await Laptop.named("Work laptop"), await Laptop.named("Desk")];
  for (const project of ["storefront", "acme-merger", "blog"]) {
    await work.cli("add", `The ${project} is built nightly.`, "--project-id", project);
  }
  await work.cli("add", "I start work at eight.");
  await work.cli("agents", "grant", "cursor", "verifier");
  await work.cli("projects", "keep-on", "acme-merger", "here");
  const window = await openDevices(work);
  const home = await joinedBy(work, "Home laptop");
  await home.stopService();
  await work.cli("projects", "keep-on", "storefront", "here", "--yes");
  await window.shows("Yet to be erased");
  await window.get("checkbox", "blog on Home laptop").click();
  await photograph(window, "keeping-erase");
  await window.finish("Cancel");
  await photograph(window, "keeping-grid");

  await desk.cli("agents", "grant", "cursor", "read-only");
  await desk.startService();
  await window.press("Join");
  await window.fill("Code or ticket", (await desk.cli("devices", "invite")).ticket);
  await window.dialog.press("Join");
  await window.get("radio", "Only preferences, and what I tick").click();
  await photograph(window, "keeping-pair");
});
