import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { Desktop } from "../support/desktop.ts";
import { DESKTOP, Laptop, ON_LINUX } from "../support/laptop.ts";
import { Shell } from "../support/shell.ts";
import { AppWindow } from "../support/window.ts";

async function scene(options: { tray: boolean }) {
  const laptop = await Laptop.named("desk");
  const desktop = await Desktop.on(laptop);
  const launch = (...flags: string[]) => desktop.start(DESKTOP, ...laptop.networkFlags, ...flags);
  return { laptop, desktop, launch, shell: await Shell.on(desktop, options) };
}

describe.runIf(ON_LINUX)("in the background", () => {
  test("the tray counts what waits, pauses agents, and outlives the window", async () => {
    const { laptop, desktop, shell, launch } = await scene({ tray: true });
    await desktop.startNotifications();
    const app = launch();
    await shell.opens();
    await shell.closeWindow();
    await expect.poll(() => shell.windows()).toEqual([]);

    const agent = await Agent.granted(laptop, "coder", "delegated-candidate");
    await agent.store("Lunch is at noon.");
    await expect.poll(() => shell.trayLabel()).toBe("1");
    await expect.poll(() => shell.menu()).toHaveProperty(["1 waiting for review"]);
    await expect.poll(() => desktop.notifications()).toEqual([expect.stringContaining("Lunch is at noon.")]);
    await desktop.choose("Open");
    await shell.opens();

    await shell.click("Pause all agents");
    await expect.poll(async () => (await agent.status()).write_profile).toBe("none");

    await shell.closeWindow();
    await expect.poll(() => shell.windows()).toEqual([]);
    expect(await once(launch(), "exit")).toEqual([0, null]);
    await shell.opens();

    const exited = once(app, "exit");
    await shell.click("Quit").catch(() => {});
    expect(await exited).toEqual([0, null]);
    expect((await laptop.cli("sync", "status")).running).toBe(false);
  });

  test("while `vouchsafe serve` is the service, Open starts the app and a second start raises it", async () => {
    const { laptop, desktop, shell, launch } = await scene({ tray: true });
    await desktop.startNotifications();
    await laptop.startService();
    await laptop.cli("add", "Lunch is at noon.", "--ttl", "1s");
    await expect.poll(() => desktop.notifications()).toHaveLength(1);
    await desktop.choose("Open");
    await shell.opens();
    try {
      await shell.closeWindow();
      await expect.poll(() => shell.windows()).toEqual([]);
      expect(await once(launch(), "exit")).toEqual([0, null]);
      await shell.opens();
    } finally {
      await expect.poll(() => shell.menu()).toHaveProperty(["Quit"]);
      await shell.click("Quit").catch(() => {});
    }
  });

  test("without a tray, closing minimises the window, and closing again quits", async () => {
    const { laptop, shell, launch } = await scene({ tray: false });
    const app = launch();
    await shell.opens();
    await shell.closeWindow();
    await expect.poll(() => shell.isMinimised()).toBe(true);
    await laptop.serviceRuns();
    const exited = once(app, "exit");
    await shell.closeWindow();
    expect(await exited).toEqual([0, null]);
  });

  test("without the tray's library the window still opens, and is not hidden", async () => {
    const { laptop, shell, launch } = await scene({ tray: true });
    for (const name of ["libayatana-appindicator3.so.1", "libappindicator3.so.1"]) {
      laptop.write(`broken/${name}`, "Not a library.");
    }
    laptop.env.LD_LIBRARY_PATH = join(laptop.home, "broken");
    launch();
    await shell.opens();
    await shell.closeWindow();
    await expect.poll(() => shell.isMinimised()).toBe(true);
  });

  test("the entry for start at login starts the same vault in the tray", async () => {
    const laptop = await Laptop.bare();
    laptop.env.VOUCHSAFE_HOME = join(laptop.folder, `100% "my" $vault\\`);
    laptop.env.XDG_CONFIG_HOME = join(laptop.home, "settings");
    await laptop.cli("init", "--allow-scripts", "--keystore", "file");
    const desktop = await Desktop.on(laptop);
    const shell = await Shell.on(desktop, { tray: true });
    const window = await AppWindow.open(laptop, desktop);
    await window.goTo("General");
    await window.get("switch", /login/).click();
    const entries = join(laptop.home, "settings/autostart");
    await expect.poll(() => existsSync(entries) && readdirSync(entries)).toHaveLength(1);
    await window.close();
    await expect.poll(async () => (await laptop.cli("sync", "status")).running).toBe(false);

    const entry = join(entries, readdirSync(entries)[0]);
    desktop.start("env", "--unset=VOUCHSAFE_HOME", "gio", "launch", entry);
    await laptop.serviceRuns();
    await expect.poll(() => shell.menu()).toHaveProperty(["Nothing to review"]);
    expect(await shell.trayId()).toMatch(/^\D*vouchsafe$/);
    expect(await shell.windows()).toEqual([]);
    await shell.click("Quit").catch(() => {});
    await expect.poll(async () => (await laptop.cli("sync", "status")).running).toBe(false);
  });

  test("uninstalling ends the app, also one that waits beside the service", async () => {
    const laptop = await Laptop.named("desk");
    await laptop.startService();
    const window = await AppWindow.open(laptop, await Desktop.on(laptop));
    await window.goTo("General");
    await window.get("switch", /login/).click();
    const entry = join(laptop.home, ".config/autostart/Vouchsafe.desktop");
    await expect.poll(() => existsSync(entry)).toBe(true);
    expect(await laptop.cli("uninstall", "--yes")).toMatchObject({ stopped: true, removed: [entry] });
    expect((await laptop.cli("uninstall", "--yes")).stopped).toBe(false);
  });

  test("an entry that the desktop has switched off counts as off, and can be switched on", async () => {
    const laptop = await Laptop.named("desk");
    const entry = laptop.write(".config/autostart/Vouchsafe.desktop", "[Desktop Entry]\nHidden=true\n");
    const window = await AppWindow.open(laptop, await Desktop.on(laptop));
    await window.goTo("General");
    await window.get("switch", /login/).click();
    await expect.poll(() => readFileSync(entry, "utf8")).toContain("--background");
    expect(readFileSync(entry, "utf8")).not.toContain("Hidden");
    await expect.poll(() => window.get("switch", /login/).isChecked()).toBe(true);
    await window.get("switch", /login/).click();
    await expect.poll(() => existsSync(entry)).toBe(false);
  });
});
