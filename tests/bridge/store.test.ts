import { describe, expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { Laptop } from "../support/laptop.ts";
import { APP, numbered, scene, SITE } from "./support/scene.ts";

test("a proposal is a Candidate with the whole record, which no ordinary read returns", async () => {
  const { agent } = await scene("delegated-candidate", "--project-id", APP);
  const given = {
    memory_type: "DECISION_RATIONALE",
    subject: "package manager",
    topic: "Build > Tools",
    tags: ["build"],
    confidence: 0.9,
    freshness_policy: { kind: "never" },
    source_provenance: {
      source_class: "CURRENT_REPO",
      source_ref: "README.md",
      source_hash: "abc123",
      review_ref: "review 7",
      extraction_method: "read",
    },
  };
  const record = await agent.store("  Use pnpm:\r\n  it is  strict \n", given);
  expect(record).toMatchObject({
    ...given,
    fact: "Use pnpm:\n  it is  strict",
    scope: { scope: "PROJECT", project_id: APP },
    memory_id: expect.any(String),
    record_id: expect.any(String),
    revision: 1,
    parent_record_id: null,
    tier: "KNOWLEDGE",
    lifecycle_state: "CANDIDATE",
    contradiction_state: "NONE",
    author: "coder",
    device: "desk",
    created_at: expect.stringMatching(/^\d{4}-\d\d-\d\dT[\d:.]+Z$/),
    last_verified_at: null,
    verified_by: "UNVERIFIED",
    supersedes: null,
  });
  expect(await agent.recall("pnpm")).toEqual([]);
  expect(await agent.recall("")).toEqual([]);
});

describe("the same words", () => {
  test("are a duplicate whatever their case and spacing, and refresh nothing", async () => {
    const { laptop, agent } = await scene();
    const record = await laptop.cli("add", "Likes green tea", "--ttl", "30d");
    expect(await agent.call("memory_store", { fact: "likes  GREEN\ntea", tags: ["drink"] })).toMatchObject({
      status: "DUPLICATE",
      results: [record],
    });
    expect(await laptop.cli("list", "--state", "all")).toEqual([record]);
  });

  test("are no duplicate in another scope, and nor is a near match", async () => {
    const { laptop, agent } = await scene();
    await agent.store("Deploys on port 8080");
    await agent.store("Deploys on port 8080", { project_id: APP });
    await agent.store("Deploys on port 8081");
    expect(await laptop.facts("candidate")).toHaveLength(3);
  });

  test("once rejected, give the owner's reason and no record", async () => {
    const { laptop, agent } = await scene();
    const { memory_id } = await agent.store("Likes tea");
    await laptop.cli("reject", memory_id, "--reason", "That was a guest");
    expect(await agent.call("memory_store", { fact: "likes tea" })).toMatchObject({
      status: "DUPLICATE",
      results: [],
      message: expect.stringContaining("That was a guest"),
    });
    expect((await agent.status()).rejections).toMatchObject([{ memory_id, reason: "That was a guest" }]);
    expect((await (await Agent.connect(laptop, "other")).status()).rejections).toEqual([]);
  });

  test.each([["replace", "Likes coffee"], ["retire"], ["forget", "--yes"]])(
    "can be proposed again after %s",
    async (command, ...more) => {
      const { laptop, agent } = await scene();
      const { memory_id } = await laptop.cli("add", "Likes tea");
      await laptop.cli(command, memory_id, ...more);
      const again = await agent.store("Likes tea");
      expect(again.lifecycle_state).toBe("CANDIDATE");
      expect(again.memory_id).not.toBe(memory_id);
    },
  );
});

describe("a correction", () => {
  test("on the same subject contradicts, and supersedes only once verified", async () => {
    const { laptop, agent } = await scene();
    const old = await laptop.cli("add", "Drinks tea", "--subject", "drink");
    const answer = await agent.call("memory_store", { fact: "Drinks coffee", subject: "Drink" });
    expect(answer).toMatchObject({ status: "CONTRADICTION", contradictions: [old.memory_id] });
    expect(await agent.recall("drinks")).toEqual(["Drinks tea"]);
    await laptop.cli("approve", answer.results[0].memory_id);
    expect(await agent.recall("drinks")).toEqual(["Drinks coffee"]);
    expect((await laptop.cli("show", old.memory_id)).lifecycle_state).toBe("SUPERSEDED");
  });

  test("needs a given subject, and the same type, to contradict", async () => {
    const { laptop, agent } = await scene();
    await laptop.cli("add", "Drinks tea", "--subject", "drink");
    for (const args of [
      { fact: "Drinks coffee" },
      { fact: "Drinks milk", subject: "drink", memory_type: "PREFERENCE" },
    ]) {
      expect((await agent.call("memory_store", args)).status).toBe("OK");
    }
  });

  test("through `replaces` leaves the old fact served until it is verified", async () => {
    const { laptop, agent } = await scene();
    const old = await laptop.cli("add", "Drinks tea");
    const proposed = await agent.store("Drinks coffee", { replaces: old.memory_id });
    expect(await agent.recall("drinks")).toEqual(["Drinks tea"]);
    expect((await laptop.cli("approve", proposed.memory_id)).supersedes).toBe(old.memory_id);
    expect(await agent.recall("drinks")).toEqual(["Drinks coffee"]);
  });

  test("must name a memory within reach, of the same scope", async () => {
    const { laptop, agent } = await scene("delegated-candidate", "--project-id", APP);
    const personal = await laptop.cli("add", "Drinks tea");
    const elsewhere = await laptop.cli("add", "Uses yarn", "--project-id", SITE);
    const fact = "Uses pnpm";
    expect(
      await agent.refusal("memory_store", { fact, replaces: personal.memory_id, scope: "PROJECT" }),
    ).toBe("INVALID_ENVELOPE");
    expect(await agent.refusal("memory_store", { fact, replaces: elsewhere.memory_id })).toBe("NOT_FOUND");
  });
});

describe("an idempotency key", () => {
  const args = { fact: "Likes tea", idempotency_key: "first" };

  test("replays the answer, also on a later connection", async () => {
    const { laptop, agent } = await scene();
    const first = await agent.call("memory_store", args);
    expect(first.idempotent_replay).toBeFalsy();
    const later = await Agent.connect(laptop, "coder");
    expect(await later.call("memory_store", args)).toEqual({ ...first, idempotent_replay: true });
  });

  test("with other arguments is a conflict, but not for another agent", async () => {
    const { laptop, agent } = await scene();
    await agent.call("memory_store", args);
    expect(await agent.refusal("memory_store", { ...args, fact: "Likes jam" })).toBe("IDEMPOTENCY_CONFLICT");
    expect(await agent.refusal("memory_store", { ...args, tags: ["drink"] })).toBe("IDEMPOTENCY_CONFLICT");
    const other = await Agent.granted(laptop, "other", "delegated-candidate");
    expect((await other.call("memory_store", { ...args, fact: "Likes jam" })).status).toBe("OK");
  });

  test("is not used up by a refusal", async () => {
    const { agent } = await scene();
    await agent.refusal("memory_store", { ...args, confidence: 2 });
    expect((await agent.call("memory_store", args)).results).toHaveLength(1);
  });

  test("neither returns nor revives what was since forgotten", async () => {
    const { laptop, agent } = await scene();
    await laptop.cli("forget", (await agent.store(args.fact, args)).memory_id, "--yes");
    const replay = await agent.call("memory_store", args);
    expect(replay).toMatchObject({ idempotent_replay: true, results: [] });
    expect(JSON.stringify(replay)).not.toContain(args.fact);
    expect(await laptop.facts("all")).toEqual([]);
  });

  test.each([["approve"], ["forget", "--yes"]])(
    "replays a correction after the owner's %s",
    async (command, ...more) => {
      const { laptop, agent } = await scene();
      const old = await laptop.cli("add", "Likes coffee", "--subject", "drink");
      const correction = { ...args, replaces: old.memory_id };
      const [{ memory_id }] = (await agent.call("memory_store", correction)).results;
      await laptop.cli(command, command === "approve" ? memory_id : old.memory_id, ...more);
      expect(await agent.call("memory_store", correction)).toMatchObject({
        idempotent_replay: true,
        results: [{ memory_id }],
      });
    },
  );
});

test("an agent may have 500 Candidates waiting, and a review makes room", async () => {
  const { laptop, agent } = await scene();
  const waiting = [];
  for (const fact of numbered(500, "Note")) waiting.push(await agent.store(fact));
  expect(await agent.refusal("memory_store", { fact: "One more" })).toBe("REVIEW_QUEUE_FULL");
  expect((await agent.call("memory_store", { fact: "Note 7" })).status).toBe("DUPLICATE");
  await (await Agent.granted(laptop, "other", "delegated-candidate")).store("From another agent");
  await laptop.cli("reject", waiting[0].memory_id);
  await agent.store("One more");
});

test("a shelf life that is given a level too high still counts", async () => {
  const { agent } = await scene();
  const kept = { freshness_policy: { kind: "ttl", ttl_seconds: 60 } };
  expect(await agent.store("Is on call", { ttl_seconds: 60 })).toMatchObject(kept);
  expect(await agent.store("Is away", { freshness_policy: "ttl", ttl_seconds: 60 })).toMatchObject(kept);
  expect(await agent.store("Is here", { ttl_seconds: 0, recheck_ref: "" })).toMatchObject({
    freshness_policy: { kind: "manual" },
  });
});

test("a correction whose words are there already says that it replaces nothing", async () => {
  const { laptop, agent } = await scene();
  const replaces = (await laptop.cli("add", "Uses npm")).memory_id;
  await (await Agent.granted(laptop, "another", "delegated-candidate")).store("Uses pnpm");
  await agent.store("Uses yarn", { replaces });
  const again = async (fact: string) => (await agent.call("memory_store", { fact, replaces })).message;
  expect(await again("Uses pnpm")).toContain("not made its replacement");
  expect(await again("Uses yarn")).not.toContain("not made its replacement");
});

test.each(["owner", "consolidation", "markdown-mirror"])("no agent can write as %s", async (name) => {
  const agent = await Agent.granted(await Laptop.named("desk"), name, "delegated-candidate");
  expect((await agent.store("Likes tea")).author).toBe(`${name} (agent)`);
});
