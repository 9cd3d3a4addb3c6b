import { rmSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Desktop } from "../support/desktop.ts";
import { Laptop, ON_LINUX } from "../support/laptop.ts";
import { AppWindow } from "../support/window.ts";

describe.runIf(ON_LINUX)("the window's surroundings", () => {
  test("with no keyring and no notifications it says so, and can keep the key in a file", async () => {
    const laptop = await Laptop.named("Work laptop", "os");
    const window = await AppWindow.open(laptop, await Desktop.on(laptop));
    await window.goTo("Devices");
    await window.shows("no notification daemon answers");
    await window.press("Invite");
    await window.get("alert").shows("keyring");
    expect(await window.get("alert").text()).not.toContain("vouchsafe init");
    await window.press("Keep the key in a file");
    await window.dialog.shows("It works once, for 10 minutes");
    expect(await laptop.cli("init")).toMatchObject({ keystore: "file" });
  });

  test("with a locked keyring it says so, and memories keep working", async () => {
    const laptop = await Laptop.named("Work laptop", "os");
    const desktop = await Desktop.on(laptop);
    await desktop.startKeyring();
    await laptop.pair(await Laptop.named("Home laptop"));
    await laptop.stopService();
    const secrets = ["--session", "--dest=org.freedesktop.secrets", "--object-path=/org/freedesktop/secrets"];
    const lock = [
      "--method=org.freedesktop.Secret.Service.Lock",
      "['/org/freedesktop/secrets/collection/login']",
    ];
    await desktop.run("gdbus", "call", ...secrets, ...lock);

    const window = await AppWindow.open(laptop, desktop);
    await window.goTo("Devices");
    await window.shows("the keyring is locked");
    await window.goTo("Memories");
    await laptop.cli("add", "Backups run at midnight.");
    await window.details.shows("Backups run at midnight.");
  });

  test("a vault that cannot be opened is explained, and opens once it is mended", async () => {
    const laptop = await Laptop.bare();
    writeFileSync(laptop.vault, "A file is in the folder's way.");
    const window = await AppWindow.open(laptop, await Desktop.on(laptop), { firstRun: true });
    await window.shows("Your vault cannot be opened");
    await window.get("alert").shows(laptop.vault);
    rmSync(laptop.vault);
    await window.shows("Step 1 of 4");
  });

  test("it works beside `vouchsafe serve`, and takes over when that stops", async () => {
    const laptop = await Laptop.named("Work laptop");
    const desktop = await Desktop.on(laptop);
    await laptop.startService();
    const window = await AppWindow.open(laptop, desktop);
    await laptop.cli("add", "Backups run at midnight.");
    await window.memories.counts(1);

    await laptop.stopService();
    await laptop.serviceRuns();
    await laptop.cli("add", "Lunch is at noon.");
    await window.memories.counts(2);
  });
});
