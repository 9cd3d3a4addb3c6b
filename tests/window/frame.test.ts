import { describe, expect, test } from "vitest";
import { git, repository } from "../bridge/support/checkouts.ts";
import { Agent } from "../support/agent.ts";
import { Desktop } from "../support/desktop.ts";
import { Laptop, ON_LINUX } from "../support/laptop.ts";
import { AppWindow, KEYS } from "../support/window.ts";

describe.runIf(ON_LINUX)("the window's frame", () => {
  test("the palette finds memories and runs commands, and the sheet lists the keys", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    const agent = await Agent.granted(laptop, "editor", "read-only");
    await window.hit(KEYS.control, "n");
    await window.fill("Fact", "Likes green tea.");
    await window.finish("Add memory");
    await laptop.cli("add", "Backups run at midnight.");

    await window.run("Go to Projects");
    await window.shows("No projects yet");
    await window.hit(KEYS.control, "k");
    await window.dialog.counts(1);
    await window.type("pair");
    await window.dialog.select("[aria-selected=true]").shows("Go to Devices");
    await window.hit(KEYS.escape);
    await window.dialog.counts(0);
    await window.run("green tea");
    await window.details.shows("Likes green tea.");

    await window.run("Pause all agents");
    await window.shows("All agents are paused");
    expect((await agent.call("memory_search", { query: "tea" })).results).toEqual([]);
    await window.press("Resume");
    await expect
      .poll(async () => (await agent.call("memory_search", { query: "tea" })).results)
      .toHaveLength(1);

    await window.hit("?");
    await window.dialog.get("region", "On this screen").shows("Edit E");
    await window.dialog.get("region", "Everywhere").shows("Command palette Ctrl K");
  });

  test("a failure that no screen catches is still shown", async () => {
    const { window } = await AppWindow.onNewLaptop();
    const input = JSON.stringify({ memory_id: "00000000-0000-4000-8000-000000000000" });
    const failing = `window.__TAURI_INTERNALS__.invoke("call", { name: "show", input: ${input} })`;
    await window.evaluate(`void ${failing}`);
    await window.select(".toast").shows("That memory is not here.");
  });

  test("language and theme follow the system until they are chosen, and the choice lasts", async () => {
    const laptop = await Laptop.named("Work laptop");
    await laptop.cli("add", "Likes green tea.");
    await laptop.cli("add", "يفضّل الشاي الأخضر.");
    Object.assign(laptop.env, { LANGUAGE: "fa_IR", LC_ALL: "fa_IR.UTF-8", GTK_THEME: "Adwaita:dark" });
    const desktop = await Desktop.on(laptop);
    let window = await AppWindow.open(laptop, desktop);
    const look = () =>
      window.evaluate(`(({ lang, dir, dataset }) => [lang, dir, dataset.theme])(document.documentElement)`);
    expect(await look()).toEqual(["fa", "rtl", "dark"]);
    expect(
      await window.get("navigation").evaluate("found[0].getBoundingClientRect().right === innerWidth"),
    ).toBe(true);
    const directionOf = (text: string) =>
      window
        .select("li [dir=auto]")
        .evaluate(`found.find((each) => each.innerText.includes("${text}"))?.matches(":dir(rtl)")`);
    await expect.poll(() => directionOf("green tea")).toBe(false);
    expect(await directionOf("الشاي")).toBe(true);
    await window.goTo("Home");
    await window.shows("۲ دانستهٔ معتبر");

    await window.goTo("General");
    await window.choose("زبان", "العربية");
    await window.shows("نموذج لغوي");
    await window.get("radio", "فاتح").click();
    await expect.poll(look).toEqual(["ar", "rtl", "light"]);
    await window.close();

    window = await AppWindow.open(laptop, desktop, { firstRun: true });
    await window.shows("معلومتان ساريتان");
    expect(await look()).toEqual(["ar", "rtl", "light"]);
  });

  test("a merge of projects warns, opens each to the other, and can be undone", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    const [before, after] = ["example.org/old/shop", "example.org/new/store"];
    await laptop.cli("add", "The shop sells tea.", "--project-id", before);
    await laptop.cli("add", "The store ships on Mondays.", "--project-id", after);
    await laptop.cli("agents", "grant", "editor", "read-only", "--project-id", after);
    const agent = await Agent.connect(laptop, "editor", { flags: ["--project-id", after] });
    await window.goTo("Projects");
    await window.press("Rename store");
    await window.fill("Name", "Tea store");
    await window.finish("Save");

    await window.press("Merge shop");
    await window.choose("Into", `Tea store (${after})`);
    await window.dialog.shows("Now limited to one of the two: editor.");
    await window.finish("Merge");
    await window.get("listitem", /^Tea store/).shows("2 memories", `Merged in: ${before}`);
    expect(await agent.recall("sells")).toEqual(["The shop sells tea."]);
    await window.press(`Undo merge of ${before}`);
    await window.get("main").get("listitem").counts(2);
    expect(await agent.recall("sells")).toEqual([]);
  });

  test("a changed remote is asked about in Review, once", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    const cwd = repository(laptop, "shop", "git@example.org:old/shop.git");
    await laptop.cli("add", "The port is 4000.", "--subject", "port", "--project-id", cwd);
    git(laptop, cwd, "remote", "set-url", "origin", "git@example.org:new/shop.git");
    await laptop.cli("add", "The port is 5000.", "--subject", "port", "--project-id", cwd);
    await window.goTo("Review");
    await window.press("Answer for shop");
    await window.dialog.get("radio", /^It moved/).click();
    await window.dialog.shows("example.org/new/shop", "1 pair of facts disagrees");
    await window.finish("Answer");
    expect(await laptop.cli("projects", "list")).toMatchObject([{ merged: ["example.org/new/shop"] }]);
    expect(await laptop.cli("projects", "review")).toEqual([]);
  });

  test("an agent is added by its shown name, limited to a mistyped project, and removed", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    await laptop.cli("add", "Invoices go out on Fridays.", "--project-id", "example.org/team/billing");
    await window.goTo("Agents");
    await window.press("Add agent");
    await window.fill("Name", "Gemini CLI");
    await window.finish("Add agent");
    await window.press("Limits for Gemini CLI");
    await window.dialog.get("switch", /projects/).click();
    await window.fill("Another project", "biling");
    await window.press("example.org/team/billing");
    await window.finish("Save");
    expect(await laptop.cli("agents", "list")).toMatchObject([
      { agent_id: "gemini", projects: ["example.org/team/billing"] },
    ]);
    await window.press("Remove Gemini CLI");
    await window.finish("Remove");
    expect(await laptop.cli("agents", "list")).toEqual([]);
  });

  test("notifications, shelf lives and start at login do as they are set", async () => {
    const laptop = await Laptop.named("Work laptop");
    const desktop = await Desktop.on(laptop);
    const window = await AppWindow.open(laptop, desktop);
    async function turnOn(name: string) {
      await window.get("switch", name).click();
      await expect.poll(() => window.get("switch", name).isChecked()).toBe(true);
    }
    await window.goTo("Notifications");
    await window.shows("No desktop notifications");
    await desktop.startNotifications();
    const agent = await Agent.granted(laptop, "editor", "delegated-candidate");
    await agent.store("Likes jam.");
    await expect.poll(() => desktop.displayed()).toBe(1);
    await turnOn("Hide the text of facts");
    await expect.poll(() => desktop.displayed()).toBe(0);
    await agent.store("Likes green tea.");
    await expect.poll(() => desktop.notifications()).toHaveLength(2);
    expect(desktop.notifications()[1]).not.toContain("tea");

    await turnOn("Quiet hours");
    await window
      .get("combobox", "From")
      .get("option", /^11:30.PM/)
      .click();
    await turnOn("Daily digest");
    await window.get("switch", "Conflicts").click();
    const stored = () =>
      window.evaluate(`window.__TAURI_INTERNALS__.invoke("call", { name: "preferences", input: {} })`);
    await expect.poll(stored).toMatchObject({
      quiet_hours: { from: "23:30", to: "08:00" },
      digest: { at: "09:00" },
      notify_conflicts: false,
      notify_stale: true,
    });

    await window.goTo("General");
    await window.choose("Preference", "90 days");
    await turnOn("Start at login");
    expect(laptop.filesHolding("--background", laptop.home)).toEqual([expect.stringContaining("autostart")]);
    expect(await laptop.cli("add", "Prefers tabs.", "--type", "PREFERENCE")).toMatchObject({
      freshness_policy: { kind: "ttl", ttl_seconds: 90 * 86_400 },
    });
  });

  test("a notification's Open shows its fact in Review", async () => {
    const laptop = await Laptop.named("Work laptop");
    const desktop = await Desktop.on(laptop);
    await desktop.startNotifications();
    const window = await AppWindow.open(laptop, desktop);
    await laptop.cli("add", "Staging is down.", "--ttl", "1s");
    await expect.poll(() => desktop.notifications()).toHaveLength(1);
    await desktop.run("dunstctl", "action", "0");
    await window.queue.shows("Staging is down.");
  });
});
