import { readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repository } from "../bridge/support/checkouts.ts";
import { Agent } from "../support/agent.ts";
import { Laptop } from "../support/laptop.ts";

const FACT = "Refunds are in `src/refund.ts`.";

async function tied() {
  const laptop = await Laptop.named("desk");
  const app = repository(laptop, "app", "git@example.org:team/app.git");
  const source = laptop.write("app/src/refund.ts", "one\n");
  const { memory_id } = await laptop.cli("add", FACT, "--project-id", app);
  return { laptop, app, source, id: memory_id as string };
}

test("show says what has gone and its new name, and untie lets the fact hold", async () => {
  const { laptop, app, source, id } = await tied();
  renameSync(source, join(app, "src", "credit.ts"));
  const { stdout } = await laptop.run("show", id);
  expect(stdout).toContain("src/refund.ts, which is gone");
  expect(stdout).toContain("Refunds are in `src/credit.ts`.");
  expect(await laptop.failure("untie", id, "other")).toMatchObject({ error_code: "INVALID_ENVELOPE" });
  await laptop.cli("untie", id, "src/refund.ts");
  expect(await laptop.facts()).toEqual([FACT]);
});

test("with no service, a hook or an open bridge takes a stale fact out of the rule file", async () => {
  const { laptop, app, source } = await tied();
  const rules = join(app, "AGENTS.md");
  await laptop.cli("rules", "write", rules);
  const holdsIt = () => readFileSync(rules, "utf8").includes(FACT);

  rmSync(source);
  const start = JSON.stringify({ hook_event_name: "SessionStart", cwd: app, session_id: "one" });
  await laptop.runWithInput(start, "hook", "claude-code");
  await expect.poll(holdsIt).toBe(false);

  const agent = await Agent.connect(laptop, "editor", { cwd: app });
  expect(await agent.recall("refunds")).toEqual([]);
  laptop.write("app/src/refund.ts", "two\n");
  expect(await agent.recall("refunds")).toEqual([FACT]);
  await expect.poll(holdsIt).toBe(true);
});
