import { describe, expect, test } from "vitest";
import { addAll, numbered, scene } from "./support/scene.ts";

const bytes = (value: unknown) => Buffer.byteLength(JSON.stringify(value));

describe("a query", () => {
  test("in plain words finds a brief record, and nothing beside the point", async () => {
    const { laptop, agent } = await scene("read-only");
    await addAll(laptop, ["The cat is called Miso", "We keep the standup short"]);
    const record = await laptop.cli("add", "Invoices go out on Fridays", "--source", "handbook");
    const { results } = await agent.call("memory_search", { query: "remind me which day we send invoices" });
    const { memory_id, fact, scope, memory_type, lifecycle_state, last_verified_at } = record;
    expect(results).toEqual([
      {
        memory_id,
        fact,
        scope,
        memory_type,
        lifecycle_state,
        last_verified_at,
        source_ref: "handbook",
        relevance_score: expect.toSatisfy((score) => score > 0 && score <= 1),
      },
    ]);
    expect(await agent.recall("quantum chromodynamics")).toEqual([]);
    expect((await agent.call("memory_search", { query: "invoices", detail: "full" })).results).toMatchObject([
      record,
    ]);
  });

  test("has no syntax", async () => {
    const { laptop, agent } = await scene();
    await addAll(laptop, ["Builds with cmake", "Likes tea"]);
    for (const query of [
      '"cmake',
      "cmake*",
      "NOT cmake",
      "-cmake",
      "terms:cmake",
      "NEAR(cmake",
      "cmake' OR 1=1; --",
      "^cmake~",
    ]) {
      expect(await agent.recall(query), query).toEqual(["Builds with cmake"]);
    }
    for (const query of ["*", '"', "%", "()"]) expect(await agent.recall(query), query).toEqual([]);
  });

  test("that is empty lists the newest", async () => {
    const { laptop, agent } = await scene();
    await addAll(
      laptop,
      [2021, 2023, 2022].map((year) => ({ fact: `From ${year}`, date: `${year}-01-01` })),
    );
    expect(await agent.recall("", { top_k: 2 })).toEqual(["From 2023", "From 2022"]);
  });

  test("finds tags and topics, which also filter with the type", async () => {
    const { laptop, agent } = await scene();
    await addAll(laptop, [
      { fact: "Reports go out on Fridays", tags: ["billing"], topic: "Accounting" },
      { fact: "Likes reports short", memory_type: "PREFERENCE" },
    ]);
    expect(await agent.recall("billing")).toEqual(["Reports go out on Fridays"]);
    expect(await agent.recall("accounting")).toEqual(["Reports go out on Fridays"]);
    expect(await agent.recall("reports", { tags: ["Billing"] })).toEqual(["Reports go out on Fridays"]);
    expect(await agent.recall("reports", { memory_type: "PREFERENCE" })).toEqual(["Likes reports short"]);
  });

  test("that is EXACT finds only the phrase", async () => {
    const { laptop, agent } = await scene();
    await addAll(laptop, ["Likes green tea", "Keeps tea in the green tin"]);
    expect(await agent.recall("green tea", { retrieval_mode_kind: "EXACT" })).toEqual(["Likes green tea"]);
  });

  test.each([
    ["SEMANTIC", "KEYWORD_ONLY"],
    ["HYBRID", "KEYWORD_ONLY"],
    ["KEYWORD", undefined],
    [undefined, undefined],
  ])("of the kind %s has the degradation %s", async (retrieval_mode_kind, degradation) => {
    const { laptop, agent } = await scene();
    await laptop.cli("add", "Likes tea");
    const answer = await agent.call("memory_search", { query: "tea", retrieval_mode_kind });
    expect([answer.status, answer.degradation, answer.results.length]).toEqual([
      degradation ? "DEGRADED" : "OK",
      degradation,
      1,
    ]);
  });

  test("is ranked by its intent, or skipped if it needs no memory", async () => {
    const { laptop, agent } = await scene();
    await addAll(laptop, [
      { fact: "Review small commits", memory_type: "PREFERENCE" },
      { fact: "Review every branch", memory_type: "WORKFLOW_RULE" },
    ]);
    expect(await agent.recall("review", { intent_class: "WORKFLOW_RULE" })).toEqual([
      "Review every branch",
      "Review small commits",
    ]);
    expect(await agent.recall("review", { intent_class: "USER_PREFERENCE_OR_DURABLE_FACT" })).toEqual([
      "Review small commits",
      "Review every branch",
    ]);
    expect(
      await agent.call("memory_search", { query: "review", intent_class: "GENERAL_TASK_NO_MEMORY_REQUIRED" }),
    ).toEqual({ status: "NO_MEMORY_NEEDED", results: [] });
  });
});

describe("a budget", () => {
  test("is 5 records by default and 50 at most", async () => {
    const { laptop, agent } = await scene();
    await addAll(laptop, numbered(60, "Tea note"));
    expect(await agent.recall("tea")).toHaveLength(5);
    expect(await agent.recall("tea", { max_memories: 7 })).toHaveLength(7);
    expect(await agent.recall("tea", { top_k: 1000, max_bytes: 100_000 })).toHaveLength(50);
  });

  test.each([
    [{}, 6000],
    [{ max_bytes: 9000 }, 9000],
    [{ max_bytes: 10 }, 10],
    [{ max_tokens: 1500 }, 6000],
    [{ max_bytes: 1e9 }, 200_000],
  ])("of %j drops whole records to fit %i bytes", async (budget, limit) => {
    const { laptop, agent } = await scene();
    const facts = numbered(50, "tea é ".repeat(560).trim());
    await addAll(laptop, facts);
    const answer = await agent.call("memory_search", { query: "tea", top_k: 50, ...budget });
    expect(answer).toMatchObject({
      status: "DEGRADED",
      degradation: "BUDGET_EXCEEDED",
      budget: { returned: answer.results.length, truncated: true },
    });
    expect(bytes(answer.results)).toBeLessThanOrEqual(limit);
    expect(bytes(answer.results) + 4500, "another would have fitted").toBeGreaterThan(limit);
    for (const { fact } of answer.results) expect(facts).toContain(fact);
  });

  test("counts the bytes of the results exactly", async () => {
    const { laptop, agent } = await scene();
    await addAll(laptop, numbered(3, "Tea note"));
    const size = bytes((await agent.call("memory_search", { query: "" })).results);
    expect(await agent.recall("", { max_bytes: size })).toHaveLength(3);
    expect(await agent.recall("", { max_bytes: size - 1 })).toHaveLength(2);
  });
});
