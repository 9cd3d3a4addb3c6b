// The wiring of facts that follow rule files: the home folder, hooks, and git's own worktrees.

import { join } from "node:path";
import { expect, test } from "vitest";
import { git, repository } from "../bridge/support/checkouts.ts";
import { Agent } from "../support/agent.ts";
import { Laptop } from "../support/laptop.ts";

const [NPM, PNPM] = ["Install packages with npm.", "Install packages with pnpm."];

test("a tool's memory in the home folder is followed, with its new files", async () => {
  const laptop = await Laptop.named("desk");
  const app = repository(laptop, "app", "https://example.org/team/app");
  laptop.write(".gemini/tmp/app/.project_root", app);
  const memory = laptop.write(".gemini/tmp/app/memory/MEMORY.md", `- ${NPM}\n`);
  const rules = laptop.write(".claude/CLAUDE.md", "- Answer briefly.\n- Ask before deleting.\n");
  await laptop.cli("import", memory, rules, "--approve");

  laptop.write(".gemini/tmp/app/memory/MEMORY.md", `- ${PNPM}\n`);
  laptop.write(".gemini/tmp/app/memory/deploys.md", "- Deploys go out on Tuesdays.\n");
  laptop.write(".claude/CLAUDE.md", "");
  laptop.write(".claude/rules/care.md", "- Ask before deleting.\n");
  const agent = await Agent.connect(laptop, "editor", { cwd: app });
  expect([await agent.recall("packages"), await agent.recall("briefly")]).toEqual([[], []]);
  expect(await agent.recall("deleting")).toEqual(["Ask before deleting."]);
  const inProject = { private: true, scope: { project_id: "example.org/team/app" } };
  expect(await laptop.cli("list", "--state", "candidate")).toMatchObject([inProject, inProject]);
});

test("with the app closed, a hook has a worktree's changed line noticed", async () => {
  const laptop = await Laptop.named("desk");
  const app = repository(laptop, "app", "https://example.org/team/app");
  await laptop.cli("import", laptop.write("app/CLAUDE.md", `- ${NPM}\n`), "--approve");
  git(laptop, app, "add", ".");
  git(laptop, app, "commit", "-m", "Add rules");
  const trial = join(laptop.home, "trial");
  git(laptop, app, "worktree", "add", trial);
  laptop.write("trial/CLAUDE.md", `- ${PNPM}\n`);

  const event = { hook_event_name: "UserPromptSubmit", session_id: "s", cwd: trial, prompt: "Hello" };
  await laptop.runWithInput(JSON.stringify(event), "hook", "claude-code");
  // No command runs meanwhile, as that would notice it too.
  await expect.poll(() => laptop.filesHolding("with pnpm", laptop.vault)).not.toEqual([]);
  await laptop.cli("approve", (await laptop.cli("list", "--state", "candidate"))[0].memory_id);
  const served = async (cwd: string) => (await Agent.connect(laptop, "editor", { cwd })).recall("packages");
  expect([await served(app), await served(trial)]).toEqual([[NPM], [PNPM]]);
});
