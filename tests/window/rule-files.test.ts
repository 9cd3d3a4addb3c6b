import { describe, expect, test } from "vitest";
import { repository } from "../bridge/support/checkouts.ts";
import { Agent } from "../support/agent.ts";
import { Laptop, ON_LINUX } from "../support/laptop.ts";
import { AppWindow } from "../support/window.ts";
import { strike } from "./strike.ts";

const [NPM, PNPM] = ["Install packages with npm.", "Install packages with pnpm."];
const OTHERS = ["Keep commits small.", "Tag each release."];

async function inCheckout() {
  const { laptop, window } = await AppWindow.onNewLaptop();
  const app = repository(laptop, "app", "https://example.org/team/app");
  const say = (file: string, ...rules: string[]) =>
    laptop.write(`app/${file}`, `# Rules\n\n${rules.map((rule) => `- ${rule}\n`).join("")}`);
  return { laptop, window, app, say };
}

describe.runIf(ON_LINUX)("Rule files in Review", () => {
  test("a file is one item, a changed line is one, and lines that left can be kept", async () => {
    const { laptop, window, app, say } = await inCheckout();
    say("CLAUDE.md", NPM, ...OTHERS);
    say("web/CLAUDE.md", "Use grid layouts.", "Never inline styles.");
    await laptop.cli("import", app);
    await window.goTo("Review");
    await window.queue.get("listitem").counts(2);

    await window.queue.press(/^web\/CLAUDE\.md/);
    await strike(window, "2 new facts", "o");
    await strike(window, "web/CLAUDE.md#L3", "a");
    await strike(window, "Never inline styles.", "a");
    await window.details.shows("3 new facts", NPM, ...OTHERS);
    await strike(window, "Approve (3)", "a");
    await window.shows("Nothing to review");
    const agent = await Agent.connect(laptop, "editor", { cwd: app });

    // The app notices by itself.
    say("CLAUDE.md", PNPM, ...OTHERS);
    await expect.poll(() => window.details.select("ins").texts()).toEqual([expect.stringContaining("pnpm")]);
    await window.get("button", /^Review, 1 waiting/).counts(1);
    expect(await agent.recall("packages")).toEqual([]);
    await strike(window, "pnpm", "a");
    await window.shows("Nothing to review");
    expect(await agent.recall("packages")).toEqual([PNPM]);

    say("CLAUDE.md", PNPM);
    await window.details.shows("2 facts have left the file", ...OTHERS);
    expect(await agent.recall("commits")).toEqual([]);
    await strike(window, "Keep as my own (2)", "a");
    await window.shows("Nothing to review");
    expect(await agent.recall("commits")).toEqual([OTHERS[0]]);
  });

  test("a teammate's line is offered, and stays in the file when it is rejected", async () => {
    const { laptop, window, app } = await inCheckout();
    const [teammate, file] = [await Laptop.named("teammate"), laptop.write("app/AGENTS.md", "")];
    await laptop.cli("add", "Prices are whole cents.", "--project-id", app);
    await laptop.cli("rules", "write", file);
    await teammate.cli("add", "Refunds need two approvals.", "--project-id", app);
    await teammate.cli("rules", "write", file);
    await window.goTo("Review");
    await window.queue.shows("Refunds need two approvals.", "From a teammate");
    await strike(window, "a teammate’s line", "r");
    await window.finish("Reject");
    await window.shows("Nothing to review");
    await laptop.cli("add", "Invoices are monthly.", "--project-id", app);
    await expect.poll(() => laptop.filesHolding("Invoices are monthly", app)).toHaveLength(1);
    expect(laptop.filesHolding("Refunds need two", app)).toHaveLength(1);
  });
});
