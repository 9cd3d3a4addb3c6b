import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { git, repository } from "../bridge/support/checkouts.ts";
import { Agent } from "../support/agent.ts";
import { ON_LINUX } from "../support/laptop.ts";
import { AppWindow } from "../support/window.ts";
import { strike } from "./strike.ts";

async function inCheckout() {
  const { laptop, window } = await AppWindow.onNewLaptop();
  const app = repository(laptop, "app", "git@example.org:team/app.git");
  const add = (fact: string, ...flags: string[]) => laptop.cli("add", fact, "--project-id", app, ...flags);
  await window.goTo("Review");
  return { laptop, window, app, add };
}

describe.runIf(ON_LINUX)("Facts that follow the code", () => {
  test("Review says what has gone, takes the new name, and cuts a tie", async () => {
    const { laptop, window, app, add } = await inCheckout();
    const source = laptop.write("app/src/refund.ts", "one\n");
    const manifest = laptop.write("app/package.json", '{"scripts": {"seed": "node a.js"}}');
    await add("Refunds are in `src/refund.ts`.");
    await add("Fill the database with `npm run seed`.");

    renameSync(source, join(app, "src", "credit.ts"));
    await window.details.shows("The checkout no longer has src/refund.ts", "It seems to have been renamed");
    await strike(window, "Use the new name", "1");
    await window.shows("Nothing to review");
    await laptop.gets("Refunds are in `src/credit.ts`.");

    rmSync(manifest);
    await window.details.shows("script in package.json", "gone");
    await window.details.press("Cut the tie to seed");
    await window.shows("Nothing to review");
    expect(await laptop.facts()).toHaveLength(2);
    await window.hit("u");
    await window.details.shows("The checkout no longer has seed");
  });

  test("a value that differs only in a second worktree is confirmed there", async () => {
    const { laptop, window, app, add } = await inCheckout();
    laptop.write("app/package.json", '{"engines": {"node": "20"}}');
    await add("The runtime is Node 20.", "--watch", "package.json#/engines/node");
    const second = join(laptop.home, "second");
    git(laptop, app, "worktree", "add", second);
    laptop.write("second/package.json", '{"engines": {"node": "20.11"}}');
    const agent = await Agent.connect(laptop, "editor", { cwd: second });
    expect(await agent.recall("runtime")).toEqual([]);

    await strike(window, `That is so only in ${second}`, "a");
    await window.shows("Nothing to review");
    expect(await agent.recall("runtime")).toHaveLength(1);
  });
});
