import { describe, expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { CLI, Laptop, ON_LINUX } from "../support/laptop.ts";
import { AppWindow, KEYS } from "../support/window.ts";

describe.runIf(ON_LINUX)("Settings", () => {
  test("an agent is added and limited before it connects, and others are shut out", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    await laptop.cli("add", "Likes green tea.");
    await laptop.cli("add", "The shop sells tea.", "--project-id", "shop");
    await laptop.cli("add", "The blog reviews tea.", "--project-id", "blog");
    await window.goTo("Agents");
    await window.press("Add agent");
    await window.fill("Name", "editor");
    await window.finish("Add agent");
    await window.press("Limits for editor");
    await window.get("switch", "Hide personal facts").click();
    await window.get("switch", "Limit to some projects").click();
    await window.get("checkbox", "shop").click();
    await window.finish("Save");
    await window.shows("Only shop · Personal facts hidden");

    const editor = await Agent.connect(laptop, "editor");
    expect(await editor.recall("tea", { project_id: "shop" })).toEqual(["The shop sells tea."]);
    expect((await editor.call("memory_search", { query: "tea", project_id: "blog" })).status).toBe("BLOCKED");

    await window.get("radiogroup", "Access for agents you have not set").get("radio", "No access").click();
    const stranger = await Agent.connect(laptop, "stranger");
    await expect.poll(async () => (await stranger.call("memory_status")).write_profile).toBe("none");
  });

  test("the snippet that is copied starts the bridge on this vault", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    await window.goTo("Agents");
    await window.press("Copy snippet");
    await window.shows("Copied");
    await window.goTo("Memories");
    await window.press("Add memory");
    await window.hit(KEYS.control, "v");
    await expect
      .poll(async (): Promise<unknown> => JSON.parse(await window.get("textbox", "Fact").value()))
      .toEqual({ mcpServers: { vouchsafe: { command: CLI, args: ["mcp", "--home", laptop.vault] } } });
  });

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
    await window.get("radio", "Neither").click();
    await window.finish("Done");
    await window.press("Sync now");
    await window.shows("Synced.", "Home laptop", "Up to date");
    expect(await laptop.facts()).toEqual(["Backups run at midnight."]);
    expect(await other.cli("devices", "list")).toMatchObject([{}, { name: "Travel laptop" }]);
  });
});
