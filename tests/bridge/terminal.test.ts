// A bridge or hook that an agent starts from its own terminal, under another agent's name.

import { expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { Laptop } from "../support/laptop.ts";

const TEA = "Likes tea";
const flags = ["--agent-id", "checker"];
const IN_CODEX = { flags, env: { CODEX_THREAD_ID: "1" } };

async function scene() {
  const laptop = await Laptop.named("desk");
  await laptop.cli("add", TEA);
  await laptop.cli("agents", "grant", "checker", "verifier", "--journal");
  return laptop;
}

async function finds(agent: Agent) {
  const { results } = await agent.call("memory_search", { query: "tea" });
  return results.map((record: { fact: string }) => record.fact);
}

test("it may do no more than the agent whose terminal it is", async () => {
  const laptop = await scene();
  const posing = await Agent.connect(laptop, "shell", IN_CODEX);
  await laptop.cli("agents", "grant", "codex", "read-only");
  expect(await finds(posing)).toEqual([TEA]);
  expect((await posing.call("memory_store", { fact: "Likes jam" })).message).toContain("codex");
  await laptop.cli("agents", "grant", "codex", "read-only", "--hide-personal");
  expect(await finds(posing)).toEqual([]);
});

test("it cannot verify that agent's words", async () => {
  const laptop = await scene();
  const codex = await Agent.granted(laptop, "codex", "verifier");
  const [{ memory_id, record_id }] = (await codex.call("memory_store", { fact: "Likes jam" })).results;
  const verification = { source_provenance: { source_class: "CURRENT_REPO", source_ref: "notes.md" } };
  const call = {
    memory_id,
    mode: "REVERIFY",
    expected_revision: 1,
    expected_record_id: record_id,
    verification,
  };
  const posing = await Agent.connect(laptop, "shell", IN_CODEX);
  expect((await posing.call("memory_update", call)).message).toContain("own words");
  const checker = await Agent.connect(laptop, "checker");
  expect(await checker.call("memory_update", call)).toMatchObject({ status: "OK" });
});

test("its hook records nothing for an agent without the journal", async () => {
  const laptop = await scene();
  const reply = (last_assistant_message: string) =>
    JSON.stringify({ hook_event_name: "Stop", last_assistant_message });
  await laptop.runWithInput(reply("Said by the checker."), "hook", "checker");
  laptop.env.CODEX_THREAD_ID = "1";
  await laptop.runWithInput(reply("Said by another."), "hook", "checker");
  delete laptop.env.CODEX_THREAD_ID;
  expect(await laptop.cli("journal", "list")).toMatchObject([{ fact: "Said by the checker." }]);
});

test("a client in an editor's terminal, or one that marks its own servers, keeps its rights", async () => {
  const laptop = await scene();
  for (const agent of ["vscode", "cursor", "claude-code", "gemini"])
    await laptop.cli("agents", "grant", agent, "none");
  const env = { TERM_PROGRAM: "vscode", CURSOR_TRACE_ID: "1", CLAUDECODE: "1" };
  expect(await finds(await Agent.connect(laptop, "a client", { flags, env }))).toEqual([TEA]);
  const marked = { flags, env: { GEMINI_CLI: "1" } };
  expect(await finds(await Agent.connect(laptop, "gemini-cli-mcp-client", marked))).toEqual([TEA]);
  expect(await finds(await Agent.connect(laptop, "shell", marked))).toEqual([]);
});
