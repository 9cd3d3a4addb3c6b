import { join } from "node:path";
import { expect, test } from "vitest";
import { repository } from "../bridge/support/checkouts.ts";
import { APP } from "../bridge/support/scene.ts";
import { Agent } from "../support/agent.ts";
import { Conversation } from "../support/hook.ts";
import { Laptop } from "../support/laptop.ts";

const RULE = "Handlers never build SQL by hand.";

test("tools that run side by side bring a rule once, and its short id corrects it", async () => {
  const laptop = await Laptop.named("desk");
  const cwd = repository(laptop, "app", `https://${APP}.git`);
  const { memory_id } = await laptop.cli("add", RULE, "--project-id", cwd, "--path", "src/api/**");
  const conversation = new Conversation(laptop, "one", cwd);
  await conversation.start();
  const answers = await Promise.all(
    ["a", "b", "c"].map((name) => conversation.edit(join(cwd, "src/api", name))),
  );
  const told = answers.flatMap(({ additionalContext }) => additionalContext ?? []);
  expect(told).toEqual([expect.stringContaining(RULE)]);

  await laptop.cli("agents", "grant", "claude-code", "delegated-candidate");
  const agent = await Agent.connect(laptop, "claude-code", { flags: ["--project-id", cwd] });
  const replaces = /\(id (\w{8})\)/.exec(told.join())?.[1];
  const { results } = await agent.call("memory_store", { fact: "Handlers use the query builder.", replaces });
  expect(results).toMatchObject([{ supersedes: memory_id, applies_to: { paths: ["src/api/**"] } }]);
});
