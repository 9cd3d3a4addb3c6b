import { describe, expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { fakeClient } from "../support/client.ts";
import { Desktop } from "../support/desktop.ts";
import { talkToClaudeCode } from "../support/history.ts";
import { Laptop, ON_LINUX } from "../support/laptop.ts";
import { AppWindow } from "../support/window.ts";

const LESSON = "Weigh ingredients in grams.";

describe.runIf(ON_LINUX)("lessons", () => {
  test("the owner's agent is stopped, tried again, and its lesson approved with one key", async () => {
    const laptop = await Laptop.named("Work");
    for (const [daysAgo, prompt] of [
      "cups again? I weigh in grams",
      "scale the recipe, grams please",
    ].entries()) {
      talkToClaudeCode(laptop, { folder: "/home/me/bakery", daysAgo, turns: [[prompt, "Done."]] });
    }
    await laptop.cli("history", "import");
    await laptop.cli("consolidate", "off");
    const client = fakeClient(laptop);
    const window = await AppWindow.open(laptop, await Desktop.on(laptop));
    await window.goTo("Journal");
    await window.press("Find lessons");
    await window.dialog.shows("It sends them to Anthropic", "bakery", "2 turns");
    expect(client.asked()).toBeUndefined();

    await window.dialog.press("Find lessons with Claude Code");
    await window.dialog.shows("Claude Code is reading", "Read 0 of 2");
    await expect.poll(client.asked).toContain("I weigh in grams");
    await window.dialog.press("Stop");
    await window.dialog.shows("Stopped.", "2 turns");

    client.answerWith({
      lessons: [{ text: LESSON, type: "rule", turns: ["T1", "T2"], cues: ["bake a cake"] }],
    });
    await window.dialog.press("Find lessons with Claude Code");
    await window.dialog.shows("1 lesson waits in Review.", "Nothing is unread.");
    await window.finish("Open Review");
    await window.get("region", "You have told your agents this twice").shows("cups again?", "grams please");
    await window.hit("a");
    await expect.poll(() => laptop.facts()).toEqual([LESSON]);
    expect((await laptop.cli("consolidate", "status")).client).toBeNull();
  });

  test("the review prompt lists what waits, and opens the window at it", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    await laptop.serviceRuns();
    const agent = await Agent.granted(laptop, "editor", "can-propose");
    await agent.store(LESSON);
    const { messages } = await agent.client.getPrompt({ name: "review" });
    expect(JSON.stringify(messages)).toMatch(/candidate, by editor.*in grams.*Approve nothing/);
    await window.select("main h1").shows("Review");
    expect(await laptop.facts()).toEqual([]);
  });
});
