import { describe, expect, test } from "vitest";
import { Laptop, ON_LINUX, scratchFolder } from "../support/laptop.ts";
import { HAS_NAMESPACES, serveOnOneNetwork } from "../support/network.ts";
import { copyOf, joinedBy, joinWindow, openDevices, shareEverything } from "./laptops.ts";

async function paired() {
  const laptop = await Laptop.named("Work laptop");
  const window = await openDevices(laptop);
  const home = await joinedBy(laptop, "Home laptop");
  const row = window.get("region", "Paired laptops").get("listitem");
  await row.shows("Home laptop", "Up to date");
  return { laptop, window, home, row };
}

describe.runIf(ON_LINUX)("Devices", () => {
  test.runIf(HAS_NAMESPACES)("the code on screen pairs a laptop, and says if it was cancelled", async () => {
    const [laptop, home] = [await Laptop.named("Work laptop"), await Laptop.named("Home laptop")];
    await serveOnOneNetwork(laptop, home);
    const window = await openDevices(laptop);
    await window.press("Invite");
    const code = window.get("group", "Code");
    await code.shows("Three wrong tries cancel it");
    const digits = async () => (await code.text()).split(" ")[0];
    const wrong = (await digits()).replace(/\d$/, (digit) => String((Number(digit) + 1) % 10));
    for (let slip = 0; slip < 3; slip++) await home.failure("devices", "join", wrong);
    await window.dialog.shows("Three wrong tries cancelled the code");
    await code.counts(0);
    await window.dialog.select("footer .primary").click();
    await code.counts(1);
    await joinWindow(window, home, await digits());
    await window.dialog.shows("Home laptop has joined");
  });

  test.runIf(HAS_NAMESPACES)("Join takes a code", async () => {
    const [laptop, home] = [await Laptop.named("Work laptop"), await Laptop.named("Home laptop")];
    await serveOnOneNetwork(laptop, home);
    const window = await openDevices(laptop);
    await window.press("Join");
    await window.fill("Code or ticket", (await home.cli("devices", "invite")).code);
    await window.dialog.press("Join");
    await shareEverything(window);
    await window.dialog.shows("Paired with Home laptop");
  });

  test("closing the dialog cancels the invitation", async () => {
    const [laptop, home] = [await Laptop.named("Work laptop"), await Laptop.named("Home laptop")];
    await home.startService();
    const window = await openDevices(laptop);
    await window.press("Invite");
    const ticket = await window.get("textbox", "Ticket").value();
    await window.finish("Cancel");
    expect((await home.failure("devices", "join", ticket)).message).toContain("was cancelled");
  });

  test("a laptop is up to date only while that is known, and shows what waits for it", async () => {
    const { laptop, home, row } = await paired();
    await home.stopService();
    await laptop.cli("add", "Lunch is at noon.");
    await laptop.cli("add", "Backups run at midnight.");
    await row.shows("Not connected", "Last synced", "2 changes waiting");
    expect(await row.text()).not.toContain("Up to date");
    await home.startService();
    await row.shows("Up to date");
    expect(await row.text()).not.toContain("waiting");
  });

  test("a laptop is removed only after asking, and hears of it", async () => {
    const { laptop, window, home } = await paired();
    await window.press("Remove Home laptop");
    await window.dialog.shows("keeps the memories that it already has", "once they hear");
    await window.finish("Cancel");
    expect(Object.keys(await laptop.peers())).toEqual(["Home laptop"]);
    await window.press("Remove Home laptop");
    await window.finish("Remove");
    await window.shows("No other laptop is paired");
    await expect.poll(async () => (await home.cli("sync", "status")).removed).toContain("Work laptop");
  });

  test("removing the laptop that made the recovery phrase says what became of it", async () => {
    const { window, home } = await paired();
    await home.cli("sync", "folder", scratchFolder());
    await home.cli("sync", "now");
    await window.press("Remove Home laptop");
    await window.dialog.press("Remove");
    await window.get("dialog", "Removed Home laptop").shows("is revoked");
  });

  test("a phrase that is revoked with a laptop is made anew from the same dialog", async () => {
    const { laptop, window, home } = await paired();
    const folder = scratchFolder();
    await home.cli("sync", "folder", folder);
    await home.cli("sync", "now");
    await laptop.cli("sync", "folder", folder);
    await window.press("Remove Home laptop");
    await window.dialog.press("Remove");
    await window.get("dialog", "Removed Home laptop").press("Make a new phrase");
    await window.shows("Save your recovery phrase");
  });

  test("a removed laptop is told, and once reset pairs again with its memories", async () => {
    const { laptop, window, home } = await paired();
    await home.cli("devices", "remove", "Work laptop");
    await window.get("alert").shows("removed by Home laptop");
    await laptop.cli("add", "Lunch is at noon.");
    await window.press("Reset this laptop");
    await window.finish("Reset");
    await window.get("alert").counts(0);
    await laptop.cli("devices", "join", (await home.cli("devices", "invite")).ticket);
    await home.gets("Lunch is at noon.");
  });

  test("after a reset and a new pairing the rows are dated, and the old one is offered for removal", async () => {
    const { laptop, window, home, row } = await paired();
    await home.cli("devices", "reset");
    await home.cli("devices", "join", (await laptop.cli("devices", "invite")).ticket);
    await window.shows("Old entry", "Paired ");
    await row.counts(2);
    await window.press("Remove the old Home laptop");
    await window.finish("Remove");
    await row.counts(1);
    await row.shows("Up to date");
  });

  test("a laptop can be reset at any time", async () => {
    const { laptop, window } = await paired();
    await window.get("region", "This laptop").press("Reset");
    await window.dialog.shows("Its memories stay");
    await window.finish("Reset");
    await window.shows("No other laptop is paired");
    expect(await laptop.id()).toBeNull();
  });

  test("a copied vault says so until it is renamed", async () => {
    const work = await Laptop.named("Work laptop");
    await work.startService();
    const window = await openDevices(await copyOf(await joinedBy(work, "Home laptop")));
    await window.get("group", "Notices").shows("a copy of the one on Home laptop");
    await window.press("Rename this laptop");
    await window.fill("Name", "Travel laptop");
    await window.finish("Save");
    await expect.poll(() => window.text()).not.toContain("a copy of");
    await expect.poll(async () => Object.keys(await work.peers())).toContain("Travel laptop");
  });
});
