import { describe, expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { ON_LINUX } from "../support/laptop.ts";
import { AppWindow } from "../support/window.ts";

describe.runIf(ON_LINUX)("Home and Activity", () => {
  test("Home counts what waits and what is known, and each figure leads to its facts", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    const panel = (name: string) => window.get("region", name);
    await window.goTo("Home");
    await window.shows("nothing to remember yet");

    await laptop.cli("add", "Likes green tea.", "--type", "PREFERENCE");
    await panel("Needs attention").shows("Nothing needs you");
    await laptop.cli("add", "Invoices are never edited.", "--project-id", "billing");
    await laptop.cli("add", "Refunds are frozen.", "--project-id", "billing", "--ttl", "2d");
    await laptop.cli("add", "Staging is down.", "--project-id", "billing", "--ttl", "1s");
    const agent = await Agent.granted(laptop, "editor", "delegated-candidate");
    await agent.store("Cycles to work.");
    expect(await agent.recall("tea")).toEqual(["Likes green tea."]);

    await panel("Needs attention").shows("1 New proposal 1 Gone stale 1 Expiring soon");
    await panel("By project").shows("billing 2 Personal 1");
    await panel("By type").shows("Project fact 2 Preference 1");
    await panel("Freshness").shows("75% fresh", "No end date 2", "Expiring soon 1", "Gone stale 1");
    await panel("Use by agent").shows("editor 2");
    await panel("Never used").shows("See all 2 Invoices are never edited. Refunds are frozen.");
    const chart = panel("Growth").select("[role=img]");
    expect(await chart.evaluate("found[0].ariaLabel")).toMatch(/^From 0 facts on .+ to 4 today$/);
    const isDrawn = `found[0]?.getContext("2d").getImageData(0, 0, 300, 150).data.some(Boolean)`;
    await expect.poll(() => chart.select("canvas").evaluate(isDrawn)).toBe(true);

    await panel("By type").press(/Preference/);
    await window.memories.counts(1);
    await window.details.shows("Likes green tea.");
    await window.goTo("Home");
    await panel("Never used").press("Refunds are frozen.");
    await window.details.shows("Refunds are frozen.");
    await window.goTo("Home");
    await window.press(/Gone stale/);
    await window.details.shows("Staging is down.", "Still true");
  });

  test("Activity shows who was given or refused what, as text, and can be filtered and cleared", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    const calls = window.get("region", "Calls").get("listitem");
    const fact = "Likes <b>green</b> tea <img src=x onerror=alert(1)>.";
    await window.goTo("Activity");
    await window.shows("No agent has called yet");
    await laptop.cli("add", fact);
    const editor = await Agent.granted(laptop, "editor", "delegated-candidate");
    await editor.store("Cycles to work.");
    const reader = await Agent.granted(laptop, "claude-code", "read-only");
    await reader.recall("tea");
    await reader.refusal("memory_store", { fact: "Likes coffee." });

    await calls.shows(
      "editor proposed · 1 memory Cycles to work.",
      `Claude Code searched · 1 memory ${fact}`,
      "Claude Code was refused a proposal · Not allowed at this level of access",
    );
    await calls.select("b, img").counts(0);
    await window.choose("Filter by agent", "Claude Code");
    await calls.counts(2);
    await window.get("radio", "Refused").click();
    await calls.counts(1);
    await window.choose("Filter by agent", "editor");
    await window.press("Show all activity");
    await calls.press("Cycles to work.");
    await window.details.shows("Cycles to work.");

    await window.goTo("Activity");
    await editor.call("memory_store", { fact: "Cycles to work." });
    await laptop.cli("agents", "pause");
    await reader.refusal("memory_search", { query: "tea" });
    await calls.shows(
      "editor proposed what was already there",
      "was refused a search · All agents were paused",
    );
    await window.get("radio", "Proposals").click();
    await calls.counts(2);
    await window.press("Clear activity");
    await window.finish("Clear activity");
    await window.shows("No agent has called yet");
    expect(await laptop.facts()).toEqual([fact]);
  });
});
