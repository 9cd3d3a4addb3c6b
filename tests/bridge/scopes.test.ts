import { expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { Laptop } from "../support/laptop.ts";
import { addAll, APP, HISTORY, numbered, scene, SITE, update } from "./support/scene.ts";

const IN_RELEASE = ["--project-id", APP, "--workflow-id", "release"];

async function everyScope() {
  const laptop = await Laptop.named("desk");
  await addAll(laptop, [
    { fact: "personal note" },
    { fact: "everywhere note", scope: "CROSS_PROJECT_WORKFLOW" },
    { fact: "app note", scope: "PROJECT", project_id: APP },
    { fact: "site note", scope: "PROJECT", project_id: SITE },
    { fact: "app release note", scope: "WORKFLOW", project_id: APP, workflow_id: "release" },
    { fact: "app triage note", scope: "WORKFLOW", project_id: APP, workflow_id: "triage" },
    { fact: "site release note", scope: "WORKFLOW", project_id: SITE, workflow_id: "release" },
    { fact: "coder note", scope: "TOOL_ENVIRONMENT", agent_id: "coder" },
  ]);
  return laptop;
}

test.each([
  ["writer", [], []],
  ["coder", [], ["coder note"]],
  ["writer", ["--project-id", SITE], ["site note"]],
  ["coder", IN_RELEASE, ["coder note", "app note", "app release note"]],
])("%s started with %j reads what applies everywhere, and %j", async (name, flags, own) => {
  const agent = await Agent.connect(await everyScope(), name, { flags });
  const expected = ["personal note", "everywhere note", ...own].sort();
  for (const query of ["note", ""]) {
    expect((await agent.recall(query, { top_k: 50 })).sort()).toEqual(expected);
    expect((await agent.recall(query, { top_k: 50, ...HISTORY })).sort()).toEqual(expected);
  }
  expect((await agent.status()).counts.current).toBe(expected.length);
});

test("a named scope is searched alone", async () => {
  const agent = await Agent.connect(await everyScope(), "coder", { flags: IN_RELEASE });
  const facts = {
    GLOBAL_USER: "personal note",
    PROJECT: "app note",
    WORKFLOW: "app release note",
    TOOL_ENVIRONMENT: "coder note",
    CROSS_PROJECT_WORKFLOW: "everywhere note",
  };
  for (const [scope, fact] of Object.entries(facts))
    expect(await agent.recall("note", { scope })).toEqual([fact]);
});

test("a connection without a workflow is told of its project's, and may name one", async () => {
  const agent = await Agent.connect(await everyScope(), "coder", { flags: ["--project-id", APP] });
  expect((await agent.status()).workflows).toEqual(["release", "triage"]);
  expect(await agent.recall("note", { scope: "WORKFLOW", workflow_id: "triage" })).toEqual([
    "app triage note",
  ]);
});

test("other projects' matches never crowd out a connection's own", async () => {
  const { laptop, agent } = await scene("read-only", "--project-id", APP);
  await addAll(
    laptop,
    numbered(600, "Deploy deploy").map((fact) => ({ fact, project_id: SITE })),
  );
  await laptop.cli("add", "We deploy the app from the main branch on weekdays", "--project-id", APP);
  expect(await agent.recall("deploy")).toHaveLength(1);
});

test("naming another project, workflow or agent is refused, never rewritten", async () => {
  const { laptop, agent } = await scene("verifier", ...IN_RELEASE);
  const record = await laptop.cli("add", "Likes tea");
  const args = { query: "tea", fact: "Likes jam", ...update("REVERIFY", record) };
  for (const { name } of (await agent.client.listTools()).tools) {
    for (const other of [{ project_id: SITE }, { workflow_id: "triage" }, { agent_id: "writer" }]) {
      expect(await agent.refusal(name, { ...args, ...other })).toBe("BOUND_CONTEXT_IDENTITY_MISMATCH");
    }
  }
  expect(await agent.recall("tea", { project_id: APP, workflow_id: "release", agent_id: "coder" })).toEqual([
    "Likes tea",
  ]);
  expect(await laptop.cli("list", "--state", "all")).toEqual([record]);
});

test.each([
  [[], {}, { scope: "GLOBAL_USER" }, "USER_FACT"],
  [IN_RELEASE, {}, { scope: "PROJECT", project_id: APP }, "PROJECT_LEARNED_FACT"],
  [IN_RELEASE, { memory_type: "PREFERENCE" }, { scope: "GLOBAL_USER" }, "PREFERENCE"],
  [IN_RELEASE, { memory_type: "USER_FACT" }, { scope: "GLOBAL_USER" }, "USER_FACT"],
  [
    IN_RELEASE,
    { scope: "WORKFLOW" },
    { scope: "WORKFLOW", project_id: APP, workflow_id: "release" },
    "WORKFLOW_RULE",
  ],
  [IN_RELEASE, { scope: "CROSS_PROJECT_WORKFLOW" }, { scope: "CROSS_PROJECT_WORKFLOW" }, "WORKFLOW_RULE"],
  [
    [],
    { memory_type: "TOOL_ENVIRONMENT_FACT" },
    { scope: "TOOL_ENVIRONMENT", agent_id: "coder" },
    "TOOL_ENVIRONMENT_FACT",
  ],
])("started with %j, a store of %j goes to %j as %s", async (flags, args, scope, memory_type) => {
  const { agent } = await scene("delegated-candidate", ...flags);
  expect(await agent.store("A note", args)).toMatchObject({ scope, memory_type });
});
