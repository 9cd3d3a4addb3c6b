import { renameSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Laptop, ON_LINUX, scratchFolder } from "../support/laptop.ts";
import { type AppWindow, KEYS } from "../support/window.ts";
import { joinedBy, openDevices, shareEverything } from "./laptops.ts";

/** Without discovery a relay is stored and never dialled. */
const ownRelay = (laptop: Laptop) => `http://127.0.0.1:${String(laptop.port)}`;

async function onDevices() {
  const laptop = await Laptop.named("Work laptop");
  const window = await openDevices(laptop);
  const apart = window.get("region", "When apart");
  return { laptop, window, apart, folder: scratchFolder() };
}

async function joinFrom(window: AppWindow, inviter: Laptop) {
  await inviter.startService();
  await window.press("Join");
  await window.fill("Code or ticket", (await inviter.cli("devices", "invite")).ticket);
  await window.dialog.press("Join");
  await shareEverything(window);
}

async function savePhrase(window: AppWindow) {
  const words = window.dialog.get("listitem");
  await words.counts(12);
  const phrase = (await words.texts()).join(" ");
  await window.get("checkbox", "I have saved it").click();
  await window.finish("Done");
  return phrase;
}

async function restores(folder: string, phrase: string) {
  const fresh = await Laptop.named("New laptop");
  return (await fresh.runWithInput(phrase, "sync", "folder", folder, "--recover")).code === 0;
}

describe.runIf(ON_LINUX)("syncing when apart", () => {
  test("joining leads to a relay, which holds for both laptops until it is turned off", async () => {
    const { laptop, window, apart } = await onDevices();
    const home = await Laptop.named("Home laptop");
    const relayAtHome = async (): Promise<unknown> => (await home.cli("sync", "status")).relay;
    await joinFrom(window, home);
    await window.get("radio", "Through a relay").click();
    await window.dialog.press("Continue");
    await window.get("radio", "Your own relay").click();
    await window.fill("Relay's address", "no address");
    await window.dialog.press("Save");
    await window.get("alert").shows("looks like");
    await window.fill("Relay's address", ownRelay(laptop));
    await window.finish("Save");
    await apart.shows(ownRelay(laptop), "never the memories");
    await expect.poll(relayAtHome).toEqual({ kind: "own", url: ownRelay(laptop) });

    await apart.press("Change relay");
    await window.get("radio", "Off").click();
    await window.finish("Save");
    await expect.poll(relayAtHome).toEqual({ kind: "off" });
  });

  test("joining asks nothing when the other laptop has a relay", async () => {
    const { window } = await onDevices();
    const home = await Laptop.named("Home laptop");
    await home.cli("sync", "relay", ownRelay(home));
    await joinFrom(window, home);
    await window.shows("Paired with Home laptop.");
    await window.dialog.counts(0);
  });

  test("joining leads to a folder, whose phrase outlasts stray keys and restores the vault", async () => {
    const { window, folder } = await onDevices();
    await joinFrom(window, await Laptop.named("Home laptop"));
    await window.get("radio", "Through a folder").click();
    await window.dialog.press("Continue");
    await window.fill("Folder", join(folder, "missing"));
    await window.dialog.press("Use this folder");
    await window.get("alert").shows("is not a folder");
    await window.fill("Folder", folder);
    await window.dialog.press("Use this folder");
    await window.dialog.shows("shown only this once");
    for (const key of [KEYS.enter, KEYS.escape, KEYS.escape, KEYS.escape]) await window.hit(key);
    await window.hit(KEYS.control, KEYS.enter);
    await window.press("Copy phrase");
    await window.dialog.shows("Copied");
    const phrase = await savePhrase(window);
    expect(await restores(folder, phrase)).toBe(true);

    await window.press("Restore from a folder");
    await window.hit(KEYS.control, "v");
    await expect.poll(() => window.get("textbox", "Folder").value()).toBe(phrase);
  });

  test("a new phrase revokes the old one", async () => {
    const { laptop, window, folder } = await onDevices();
    const { recovery_phrase: old } = await laptop.cli("sync", "folder", folder);
    await window.press("New phrase");
    await window.dialog.press("Make a new phrase");
    const phrase = await savePhrase(window);
    expect([await restores(folder, old), await restores(folder, phrase)]).toEqual([false, true]);
  });

  test("a missing folder is reported with what waits for it, and can be given up", async () => {
    const { laptop, window, apart, folder } = await onDevices();
    await laptop.cli("sync", "folder", folder);
    await apart.shows("In use", folder, "Last synced");
    renameSync(folder, join(scratchFolder(), "unplugged"));
    await laptop.cli("add", "Lunch is at noon.");
    await apart.shows("Needs attention", "is not there", "1 change waiting");
    await apart.press("Stop using");
    await window.finish("Stop using it");
    await apart.shows("Choose a folder");
    expect((await laptop.cli("sync", "status")).folder).toBeNull();
  });

  test("a phrase that goes with a removed laptop is reported missing, and made anew", async () => {
    const { laptop, window, apart, folder } = await onDevices();
    const home = await joinedBy(laptop, "Home laptop");
    const travel = await joinedBy(laptop, "Travel laptop");
    await travel.stopService();
    await home.cli("sync", "folder", folder);
    await home.cli("sync", "now");
    await laptop.cli("sync", "folder", folder);
    // A removal voids what the remover had not heard of, such as this phrase.
    await travel.cli("devices", "remove", "Home laptop");
    await travel.startService();
    await apart.shows("It has no recovery phrase");
    await apart.press("Make a phrase");
    expect(await restores(folder, await savePhrase(window))).toBe(true);
  });

  test("a new laptop is restored from the folder, after a wrong phrase", async () => {
    const { laptop, window, folder } = await onDevices();
    const lost = await Laptop.named("Lost laptop");
    await lost.cli("add", "Backups run at midnight.");
    const { recovery_phrase: phrase } = await lost.cli("sync", "folder", folder);
    await window.press("Restore from a folder");
    await window.fill("Folder", folder);
    await window.fill("Recovery phrase", "not the phrase");
    await window.dialog.press("Restore");
    await window.get("alert").shows("Word 1 of the recovery phrase is misspelt");
    await window.fill("Recovery phrase", phrase);
    await window.finish("Restore");
    expect(await laptop.facts()).toEqual(["Backups run at midnight."]);

    await lost.cli("sync", "now");
    await lost.cli("add", "Lunch is at noon.");
    await lost.cli("sync", "now");
    await window.press("Sync now");
    await window.get("listitem", /^Lost laptop/).shows("Not connected", "Heard through the folder");
  });
});
