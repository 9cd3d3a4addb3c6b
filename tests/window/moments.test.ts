import { describe, expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { Conversation } from "../support/hook.ts";
import { ON_LINUX } from "../support/laptop.ts";
import { AppWindow, KEYS } from "../support/window.ts";

const CENTS = "Invoices are rounded to whole cents.";
const QUESTION = "How are invoices rounded?";

describe.runIf(ON_LINUX)("When facts come", () => {
  test("Activity says what a conversation got and why, and Not useful here keeps a fact back", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    await laptop.cli("add", "Keep answers <b>short</b>.", "--type", "PREFERENCE");
    await laptop.cli("add", "No deploys on Fridays.", "--command", "fly deploy", "--ask-first");
    const first = new Conversation(laptop, "first");
    await first.start();
    await laptop.cli("add", CENTS);
    await first.prompt(QUESTION);
    await first.run("fly deploy --now");

    await window.goTo("Activity");
    const conversations = window.get("region", "Conversations");
    await conversations.shows("Claude Code 3 facts, about");
    await conversations.get("group", "At the start").shows("tokens", "Keep answers <b>short</b>.");
    await conversations
      .get("group", "At a tool call")
      .shows("Fridays. For the command fly deploy Ask me first");
    const prompt = conversations.get("group", "With a prompt");
    await prompt.shows(`${CENTS} The prompt had`, "rounded");

    await prompt.press("Not useful here");
    await prompt.select("[aria-pressed=true]").counts(1);
    expect(await new Conversation(laptop, "second").prompt(QUESTION)).toEqual({});
    await prompt.press(CENTS);
    await window.details.shows("Not useful The prompt had");
    await window.details.press(/^Undo: The prompt had/);
    await window.details.get("button", /^Undo: /).counts(0);
    expect((await new Conversation(laptop, "third").prompt(QUESTION)).additionalContext).toContain(CENTS);
  });

  test("a proposal shows its cues and paths, takes a suggested command, and can be tried", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    const fact = "Run `make migrate` from the deploy host only.";
    const agent = await Agent.granted(laptop, "claude-code", "delegated-candidate");
    await agent.store(fact, { cues: ["add a column"], applies_to: { paths: ["db/**/*.{sql,ts}"] } });

    await window.goTo("Review");
    const triggers = window.details.get("group", "When it comes");
    await triggers.shows("Paths db/**/*.{sql,ts} Cues add a column");
    await window.details.press(/^Edit/);
    await window.dialog.press("Add the command make migrate");
    await window.dialog.get("checkbox", "Ask me first").click();
    await window.dialog.fill("Cues", `add a column${KEYS.enter}change the schema`);
    await window.finish(/pprove/);
    expect(await laptop.cli("list")).toMatchObject([
      {
        cues: ["add a column", "change the schema"],
        applies_to: { paths: ["db/**/*.{sql,ts}"], commands: ["make migrate"] },
        ask_first: true,
      },
    ]);

    await window.goTo("Agents");
    const box = window.get("region", "What would it get?");
    await box.fill("Prompt", "thanks");
    await box.shows("It would get nothing.");
    await box.get("radio", "File").click();
    await box.fill("File", "db/1.sql");
    await box.shows("1 fact, about", "For the path db/**/*.{sql,ts} Ask me first");
    await box.get("radio", "Command").click();
    await box.fill("Command", "cd api && make migrate");
    await box.shows("For the command make migrate");

    await box.press(/deploy host/);
    await triggers.shows("Ask me first Commands make migrate");
    await window.details.press(/^Edit/);
    for (const field of ["Commands", "Paths"]) await window.dialog.fill(field, "");
    await window.finish(/^Save/);
    await triggers.shows("When it comes Cues");
    expect(await new Conversation(laptop, "one").run("make migrate")).toEqual({});
  });
});
