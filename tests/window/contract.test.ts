import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { repository } from "../bridge/support/checkouts.ts";
import { Agent } from "../support/agent.ts";
import { ON_LINUX } from "../support/laptop.ts";
import { AppWindow } from "../support/window.ts";

describe.runIf(ON_LINUX)("Work and home", () => {
  test("an agent gets less on this laptop, and its grant stays", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    const agent = await Agent.granted(laptop, "editor", "delegated-candidate");
    await window.goTo("Agents");
    await window.press("Limits for editor");
    await window.choose("Access here", "Read only");
    await window.finish("Save");
    await window.shows("On this laptop: Read only");
    expect((await agent.call("memory_store", { fact: "Likes tea." })).message).toContain("on this laptop");
    expect(await laptop.cli("agents", "list")).toMatchObject([{ write_profile: "delegated-candidate" }]);

    await laptop.cli("agents", "remove", "editor", "--this-laptop");
    await agent.store("Likes tea.");
  });

  test("a project is exported, and then forgotten with its journal and its block", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    const client = ["--project-id", repository(laptop, "client", "git@example.org:team/client.git")];
    const rules = laptop.write("client/AGENTS.md", "# Rules\n");
    await laptop.cli("add", "The codename is zqxjvk.", ...client);
    await laptop.cli("journal", "add", "Read the zqxjvk contract.", ...client);
    await laptop.cli("add", "The blog is built nightly.", "--project-id", "blog");
    await laptop.cli("rules", "write", rules);

    await window.goTo("Projects");
    await window.press("Export client");
    const out = join(laptop.home, "client.jsonl");
    await window.fill("Save as", out);
    await window.finish("Export");
    expect(readFileSync(out, "utf8").trim().split("\n")).toHaveLength(2);

    await window.press("Forget client");
    await window.dialog.shows("The codename is zqxjvk.", "Read the zqxjvk contract.", rules);
    await window.finish("Forget for good");
    expect(laptop.filesHolding("zqxjvk", laptop.vault)).toEqual([]);
    expect(readFileSync(rules, "utf8")).toBe("# Rules\n");
    expect(await laptop.cli("rules", "list")).toEqual([]);
    expect(await laptop.facts("all")).toEqual(["The blog is built nightly."]);
  });
});
