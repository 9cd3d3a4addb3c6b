import { expect, test } from "vitest";
import { addAll, APP, HISTORY, numbered, scene, SITE, UNKNOWN_ID } from "./support/scene.ts";

/** One memory about tea in each state. */
async function everyState() {
  const { laptop, agent } = await scene();
  const add = async (fact: string) => (await laptop.cli("add", fact)).memory_id;
  const ids = {
    stale: await add("Stale tea"),
    superseded: await add("Superseded tea"),
    retired: await add("Retired tea"),
    candidate: (await agent.store("Candidate tea")).memory_id,
    rejected: (await agent.store("Rejected tea")).memory_id,
  };
  await laptop.cli("mark-stale", ids.stale);
  await laptop.cli("replace", ids.superseded, "Current tea");
  await laptop.cli("retire", ids.retired);
  await laptop.cli("reject", ids.rejected);
  return { laptop, agent, ids };
}

test("an ordinary search gives only what is Current, and history labels all but the rejected", async () => {
  const { agent } = await everyState();
  for (const query of ["tea", ""]) {
    expect(await agent.recall(query)).toEqual(["Current tea"]);
    const { results } = await agent.call("memory_search", {
      query,
      ...HISTORY,
      intent_class: "HISTORICAL_QUESTION",
    });
    expect(Object.fromEntries(results.map((record) => [record.fact, record.lifecycle_state]))).toEqual({
      "Current tea": "VALIDATED_CURRENT",
      "Candidate tea": "CANDIDATE",
      "Stale tea": "STALE",
      "Superseded tea": "SUPERSEDED",
      "Retired tea": "HISTORICAL",
    });
  }
  expect(await agent.recall("rejected", HISTORY)).toEqual([]);
});

test("an earlier revision is not labelled as if it were served", async () => {
  const { agent } = await everyState();
  const { results } = await agent.call("memory_search", { query: "tea", top_k: 50, ...HISTORY });
  expect(results.filter((record) => record.lifecycle_state === "VALIDATED_CURRENT")).toMatchObject([
    { fact: "Current tea" },
  ]);
});

test("status counts each state", async () => {
  const { agent } = await everyState();
  expect(await agent.status()).toMatchObject({
    agent_id: "coder",
    write_profile: "delegated-candidate",
    project_id: null,
    counts: { current: 1, candidate: 1, stale: 1, conflict: 0 },
  });
});

test("get withholds what is not Current, and says why", async () => {
  const { agent, ids } = await everyState();
  for (const [state, memory_id] of Object.entries(ids)) {
    const answer = await agent.call("memory_get", { memory_id });
    expect(answer.results).toEqual([]);
    expect(answer.message).toMatch(new RegExp(state, "i"));
    expect(JSON.stringify(answer)).not.toContain(" tea");
  }
  expect((await agent.call("memory_get", { memory_id: ids.rejected, ...HISTORY })).results).toEqual([]);
});

test("get gives the full record, and with history every revision, newest first", async () => {
  const { laptop, agent } = await scene();
  const { memory_id, record_id } = await agent.store("Likes tea");
  const approved = await laptop.cli("approve", memory_id);
  expect((await agent.call("memory_get", { memory_id })).results).toEqual([approved]);
  expect((await agent.call("memory_get", { memory_id, ...HISTORY })).results).toMatchObject([
    { revision: 2, parent_record_id: record_id },
    { revision: 1, record_id },
  ]);
});

test("get answers alike for a memory out of scope, an unknown id and a malformed one", async () => {
  const { laptop, agent } = await scene("read-only", "--project-id", APP);
  const elsewhere = await laptop.cli("add", "Uses yarn", "--project-id", SITE);
  const unknown = await agent.call("memory_get", { memory_id: UNKNOWN_ID });
  expect(unknown.error_code).toBe("NOT_FOUND");
  for (const memory_id of [elsewhere.memory_id, "nonsense"]) {
    expect(await agent.call("memory_get", { memory_id, ...HISTORY })).toEqual(unknown);
  }
  expect(await agent.refusal("memory_get")).toBe("INVALID_ENVELOPE");
});

test("a fact whose time has run out is withheld, with no service running", async () => {
  const { laptop, agent } = await scene();
  await laptop.cli("add", "The freeze ends on Friday", "--ttl", "1s");
  const search = () => agent.call("memory_search", { query: "freeze", retrieval_mode_kind: "SEMANTIC" });
  await expect.poll(search).toMatchObject({ status: "DEGRADED", degradation: "STALE_ONLY", results: [] });
  expect(JSON.stringify(await search())).not.toContain("Friday");
});

test("a forgotten fact is gone from an open bridge, in every mode, and from every file", async () => {
  const { laptop, agent } = await scene();
  await addAll(laptop, numbered(200, "Sees the dentist in week"));
  const fields = {
    subject: "qwubject",
    topic: "qwopic",
    tags: ["qwag"],
    source_provenance: { source_ref: "qwource" },
  };
  const { memory_id } = await agent.store("Sees doctor Zyxwvut", { ...fields, idempotency_key: "qwkey" });
  await laptop.cli("approve", memory_id);
  await laptop.cli("reverify", memory_id);
  expect(await agent.recall("Zyxwvut")).toHaveLength(1);
  expect(laptop.filesHolding("Zyxwvut")).not.toEqual([]);

  await laptop.cli("forget", memory_id, "--yes");
  for (const retrieval_mode of ["CURRENT", "REVIEW_HISTORY"]) {
    for (const retrieval_mode_kind of ["EXACT", "KEYWORD", "SEMANTIC", "HYBRID"]) {
      expect(await agent.recall("Zyxwvut", { retrieval_mode, retrieval_mode_kind })).toEqual([]);
    }
    expect(await agent.refusal("memory_get", { memory_id, retrieval_mode })).toBe("NOT_FOUND");
  }
  for (const trace of ["Zyxwvut", "qwubject", "qwopic", "qwource", "qwkey"])
    expect(laptop.filesHolding(trace)).toEqual([]);
  expect(await agent.recall("dentist")).toHaveLength(5);
});
