import { describe, expect, test } from "vitest";
import { Desktop } from "../support/desktop.ts";
import { talkToClaudeCode, talkToCodex } from "../support/history.ts";
import { Laptop, ON_LINUX } from "../support/laptop.ts";
import { AppWindow } from "../support/window.ts";

describe.runIf(ON_LINUX)("Past conversations", () => {
  test("first run goes from a home folder with history to approved lessons", async () => {
    const laptop = await Laptop.named("Work laptop");
    laptop.write("bakery/.git/HEAD", "ref: refs/heads/main\n");
    laptop.write("bakery/.git/config", '[remote "origin"]\nurl = git@example.org:team/bakery.git\n');
    const folder = `${laptop.home}/bakery`;
    const rule = "Always use pnpm in this repo, never npm.";
    talkToClaudeCode(laptop, {
      folder,
      daysAgo: 200,
      turns: [
        ["Add a date picker to the order form.", "I installed one with npm."],
        [rule, "I have switched to pnpm."],
      ],
    });
    talkToCodex(laptop, { folder, daysAgo: 20, turns: [[rule, "Understood."]] });
    talkToCodex(laptop, { folder: "/gone/bank", daysAgo: 2, turns: [["Ask Qzxwvu.", "I will."]] });
    const window = await AppWindow.open(laptop, await Desktop.on(laptop), { firstRun: true });

    await window.press(/Learn from your chats/);
    await window.get("region", "Claude Code").shows("bakery", "1 conversation");
    await window.get("region", "Codex").shows("example.org/team/bakery", "/gone/bank");
    expect(await laptop.cli("journal", "list")).toEqual([]);
    await window.get("checkbox", /^bank/).click();
    await window.get("checkbox", "Keep reading new conversations").click();
    await window.press("Read 2 conversations");
    await window.shows("2 conversations are in the journal");
    expect(laptop.filesHolding("Qzxwvu", laptop.vault)).toEqual([]);
    expect(await laptop.cli("history", "status")).toMatchObject({ keeps_up: true, only: [{}, {}] });

    await window.press("Find the lessons");
    await window.shows("1 lesson found");
    expect(await laptop.facts()).toEqual([]);
    await window.press("Continue");
    await window.press("Skip");
    await window.press("Open Review");
    await window.queue.shows("pnpm");
    await window.details.shows(rule);
    await window.hit("a");
    await expect
      .poll(() => laptop.cli("list"))
      .toMatchObject([
        { fact: expect.stringContaining("pnpm"), scope: { project_id: "example.org/team/bakery" } },
      ]);
  });

  test("the Journal screen reads a data export, and later only what is new", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    const chat = { uuid: "1", chat_messages: [{ sender: "human", text: "I bake with <b>rye</b>." }] };
    const path = laptop.write("conversations.json", JSON.stringify([chat]));
    talkToCodex(laptop, { folder: "/gone/bakery", daysAgo: 2, turns: [["Use grams.", "I will."]] });
    await window.goTo("Journal");

    await window.press("Past conversations");
    await window.dialog.shows("bakery");
    await window.dialog.select("summary").click();
    await window.fill("The path of a data export, a transcript or a folder", path);
    await window.press("Look there");
    await window.dialog.get("region", "Claude").shows("No project");
    await window.press("Read 1 conversation");
    await window.finish("Close");
    await window.get("region", "Journal").shows("I bake with <b>rye</b>.");

    await window.press("Past conversations");
    await window.press("Read 1 conversation");
    await window.finish("Close");
    await window.press("Past conversations");
    await window.dialog.get("region", "Codex").shows("Nothing new");
    await window.get("checkbox", "Keep reading new conversations").click();
    await window.press("Save");
    await window.dialog.shows("New conversations will be read too.");
    expect(await laptop.cli("history", "status")).toEqual({ keeps_up: true, only: null });
  });
});
