import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { CLI, ON_LINUX } from "../support/laptop.ts";
import { AppWindow, KEYS } from "../support/window.ts";

const [PERSONAL, SHOP, BLOG] = ["Likes green tea.", "The shop sells <b>tea</b>.", "The blog reviews tea."];

describe.runIf(ON_LINUX)("Settings > Agents", () => {
  test("an agent is limited and paused, and the window shows just what it gets", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    await laptop.cli("add", PERSONAL, "--type", "PREFERENCE");
    await laptop.cli("add", SHOP, "--project-id", "shop");
    await laptop.cli("add", BLOG, "--project-id", "blog");
    await laptop.cli("add", "Tea is for another agent.", "--agent-id", "other");
    await laptop.cli("mark-stale", (await laptop.cli("add", "Tea was cheap.")).memory_id);
    await window.goTo("Agents");
    await window.press("Add agent");
    await window.fill("Name", "editor");
    await window.finish("Add agent");

    const editor = await Agent.connect(laptop, "editor", { flags: ["--project-id", "shop"] });
    const look = () => window.get("listitem", "editor").press("See what this agent sees");
    const seen = () => window.dialog.select("li > .written").texts();
    await look();
    await expect.poll(seen).toEqual([PERSONAL]);
    await window.choose("Working in", "shop");
    await expect.poll(seen).toEqual([SHOP, PERSONAL]);
    expect(await editor.recall("")).toEqual([SHOP, PERSONAL]);
    await window.fill("Asking for", "green");
    await expect.poll(seen).toEqual([PERSONAL]);
    await window.get("radio", "Context pack").click();
    const pack = await laptop.cli("context", "green", "--agent-id", "editor", "--project-id", "shop");
    await expect.poll(() => window.dialog.select("pre").evaluate("found[0]?.textContent")).toBe(pack.text);
    await window.dialog.shows(`About ${pack.tokens} of`);
    await window.finish("Close");

    await window.press("Limits for editor");
    await window.get("switch", "Hide personal facts").click();
    await window.get("switch", "Limit to some projects").click();
    await window.get("checkbox", "shop").click();
    await window.finish("Save");
    await window.shows("Only shop · Personal facts hidden");
    await look();
    await expect.poll(seen).toEqual([SHOP]);
    expect(await editor.recall("")).toEqual([SHOP]);
    await window.choose("Working in", "blog");
    await window.dialog.shows("This project is closed to it", "Nothing for it here");
    await window.finish("Close");

    await window.get("switch", "Pause all agents").click();
    await window.shows("All agents are paused");
    expect(await editor.refusal("memory_search", { query: "tea" })).toBe("CROSS_SCOPE_DENIED");
    await look();
    await window.dialog.shows("It sees nothing", "All agents are paused");
    await window.finish("Close");
    await window.get("switch", "Pause all agents").click();
    await expect.poll(() => window.text()).not.toContain("All agents are paused");
    await window.get("radiogroup", "Access for editor").get("radio", "Can verify").click();
    await expect.poll(async () => (await editor.status()).write_profile).toBe("verifier");

    await window.get("listitem", "editor").get("switch", "Journal").click();
    await expect.poll(async () => (await laptop.cli("agents", "list"))[0].journal).toBe(true);
    await editor.store("Tried a new teapot.", { tier: "JOURNAL" });
    await laptop.cli("journal", "add", "Wrote about teapots.", "--project-id", "blog");
    await laptop.cli("reject", (await editor.store("The shop opens at six.")).memory_id);
    await editor.store("The shop opens at nine.");
    await window.shows("2 proposed, 0 approved, 1 rejected");
    await look();
    await window.get("radio", "Journal").click();
    await expect.poll(seen).toEqual(["Tried a new teapot."]);
    await window.finish("Close");

    await window.get("radiogroup", "Access for agents you have not set").get("radio", "No access").click();
    const stranger = await Agent.connect(laptop, "stranger");
    await expect.poll(async () => (await stranger.status()).write_profile).toBe("none");
  });

  test("a tool is connected, tested and disconnected, and a broken file is left alone", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    const [settings, broken] = ['// Mine\n{ "theme": "dark" }\n', "model = 'big'\n[oops\n"];
    const zed = laptop.write(".config/zed/settings.json", settings);
    const codex = laptop.write(".codex/config.toml", broken);
    const tools = window.get("region", "AI tools on this laptop");
    await window.goTo("Agents");
    await tools.get("listitem").counts(2);

    await window.press("Connect Codex");
    await tools.get("alert").shows("line 2");
    expect(readFileSync(codex, "utf8")).toBe(broken);
    laptop.write(".codex/config.toml", "model = 'big'\n");
    await tools.get("alert").counts(0);

    await window.choose("Level for Zed", "Can verify");
    await window.press("Connect Zed");
    await tools.shows("Restart Zed");
    expect(await window.get("radiogroup", "Access for Zed").get("radio", "Can verify").isChecked()).toBe(
      true,
    );
    await window.press("Test Zed");
    await tools.shows("It works. Zed reaches your memory, with the level “Can verify”.");

    await window.press("8 tools that were not found");
    await window.press("Connect Gemini CLI");
    const hooks = window.get("switch", "Recall without being asked");
    const ofGemini = () => readFileSync(`${laptop.home}/.gemini/settings.json`, "utf8");
    await expect.poll(() => hooks.isChecked()).toBe(true);
    expect(ofGemini()).toContain("hook gemini");
    await hooks.click();
    await expect.poll(ofGemini).not.toContain("hook gemini");

    laptop.write(".codex/hooks.json", "{ broken");
    await window.press("Connect Codex");
    await tools.get("alert").shows("hooks.json");
    await window.press("Connect without hooks");
    await tools.shows("Restart Codex");

    await window.press("Copy snippet");
    await window.shows("Copied");
    await window.press("Disconnect Zed");
    await window.get("button", "Connect Zed").counts(1);
    expect(readFileSync(zed, "utf8")).toBe(settings);
    await window.goTo("Memories");
    await window.press("Add memory");
    await window.hit(KEYS.control, "v");
    await expect
      .poll(async (): Promise<unknown> => JSON.parse(await window.get("textbox", "Fact").value()))
      .toEqual({ mcpServers: { vouchsafe: { command: CLI, args: ["mcp", "--home", laptop.vault] } } });
  });

  test("projects of one name are told apart where access is granted", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    for (const client of ["one", "two"])
      await laptop.cli("add", SHOP, "--project-id", `example.org/${client}/api`);
    await laptop.cli("agents", "grant", "editor", "read-only", "--project-id", "example.org/two/api");
    await window.goTo("Agents");
    await window.shows("api (example.org/two/api)");
  });
});
