import { describe, expect, test } from "vitest";
import { Laptop, ON_LINUX } from "../support/laptop.ts";
import { AppWindow } from "../support/window.ts";
import { shareEverything } from "./laptops.ts";

describe.runIf(ON_LINUX)("Settings", () => {
  test("the switch for scripts decides whether they may act as the owner", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    const allowScripts = window.get("switch", "Allow scripts");
    await window.goTo("General");
    await allowScripts.click();
    await expect.poll(() => allowScripts.isChecked()).toBe(false);
    expect((await laptop.failure("list")).error_code).toBe("OWNER_REQUIRED");
    await allowScripts.click();
    await expect.poll(() => allowScripts.isChecked()).toBe(true);
    expect(await laptop.facts()).toEqual([]);
  });

  test("nightly consolidation is switched off for this laptop", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    const nightly = window.get("switch", "Consolidate the journal each night");
    await window.goTo("General");
    await expect.poll(() => nightly.isChecked()).toBe(true);
    await nightly.click();
    await expect.poll(() => laptop.cli("consolidate", "status")).toMatchObject({ nightly: false });
  });

  test("a renamed laptop joins another after a bad ticket, and syncs on request", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    const other = await Laptop.named("Home laptop");
    await other.cli("add", "Backups run at midnight.");
    await other.startService();
    await laptop.serviceRuns();
    await window.goTo("Devices");
    await window.press("Rename");
    await window.fill("Name", "Travel laptop");
    await window.finish("Save");

    await window.press("Join");
    await window.fill("Code or ticket", "not a ticket");
    await window.dialog.press("Join");
    await window.get("alert").shows("ticket");
    await window.fill("Code or ticket", (await other.cli("devices", "invite")).ticket);
    await window.dialog.press("Join");
    await shareEverything(window);
    await window.get("radio", "Neither").click();
    await window.finish("Done");
    await window.press("Sync now");
    await window.shows("Synced.", "Home laptop", "Up to date");
    expect(await laptop.facts()).toEqual(["Backups run at midnight."]);
    expect(await other.cli("devices", "list")).toMatchObject([{}, { name: "Travel laptop" }]);
  });
});
