import { describe, expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { APP, scene, SITE, UNKNOWN_ID, update } from "./support/scene.ts";

/** A verifier, a Current fact and another agent's Candidate. */
async function review() {
  const { laptop, agent: verifier } = await scene("verifier", "--project-id", APP);
  const current = await laptop.cli("add", "Drinks tea", "--subject", "drink", "--ttl", "30d");
  const candidate = await (
    await Agent.granted(laptop, "proposer", "delegated-candidate")
  ).store("Plays chess");
  return { laptop, verifier, current, candidate };
}

describe("REVERIFY", () => {
  test("promotes another's Candidate as its next revision", async () => {
    const { verifier, candidate } = await review();
    expect((await verifier.call("memory_update", update("REVERIFY", candidate))).results).toMatchObject([
      {
        memory_id: candidate.memory_id,
        revision: 2,
        parent_record_id: candidate.record_id,
        author: "proposer",
        lifecycle_state: "VALIDATED_CURRENT",
        verified_by: "AUTOMATED_CHECK",
        last_verified_at: expect.any(String),
      },
    ]);
    expect(await verifier.recall("chess")).toEqual(["Plays chess"]);
  });

  test("renews a stale fact, with the verifier's evidence and a shorter shelf life", async () => {
    const { laptop, verifier, current } = await review();
    const stale = await laptop.cli("mark-stale", current.memory_id);
    const verification = {
      verified_by: "CURRENT_REPO_CHECK",
      source_provenance: { source_ref: "menu.md" },
      freshness_policy: { kind: "ttl", ttl_seconds: 3600 },
    };
    const answer = await verifier.call(
      "memory_update",
      update("REVERIFY", stale, { verification, expected_record_id: undefined }),
    );
    expect(answer.results).toMatchObject([{ ...verification, lifecycle_state: "VALIDATED_CURRENT" }]);
  });

  test("needs the right expectations", async () => {
    const { verifier, current, candidate } = await review();
    const refusal = (change: object) =>
      verifier.refusal("memory_update", update("REVERIFY", candidate, change));
    for (const name of ["memory_id", "mode", "expected_revision", "expected_record_id"]) {
      expect(await refusal({ [name]: undefined })).toBe("INVALID_ENVELOPE");
    }
    expect(await refusal({ expected_revision: 2 })).toBe("VERSION_CONFLICT");
    expect(await refusal({ expected_record_id: current.record_id })).toBe("VERSION_CONFLICT");
    expect(await refusal({ mode: "DELETE" })).toBe("INVALID_ENUM");
    expect(await refusal({ memory_id: UNKNOWN_ID })).toBe("NOT_FOUND");
  });

  test("lets only one of several verifiers win a race", async () => {
    const { laptop, candidate } = await review();
    const rivals = await Promise.all([1, 2, 3, 4].map(() => Agent.connect(laptop, "coder")));
    const answers = await Promise.all(
      rivals.map((rival) => rival.call("memory_update", update("REVERIFY", candidate))),
    );
    expect(answers.map((answer) => answer.error_code ?? answer.status).sort()).toEqual([
      "OK",
      ...Array(3).fill("VERSION_CONFLICT"),
    ]);
  });

  test("changes no words, cannot lengthen a shelf life, and cannot sign as the owner", async () => {
    const { laptop, verifier, current } = await review();
    const refusal = (change: object) =>
      verifier.refusal("memory_update", update("REVERIFY", current, change));
    for (const change of [
      { fact: "Drinks gin" },
      { scope: "PROJECT" },
      { memory_type: "PREFERENCE" },
      { subject: "food" },
    ]) {
      expect(await refusal(change)).toBe("INVALID_ENVELOPE");
      expect(await refusal({ verification: change })).toBe("INVALID_ENVELOPE");
    }
    for (const freshness_policy of [
      { kind: "never" },
      { kind: "manual" },
      { kind: "ttl", ttl_seconds: 31 * 86_400 },
    ]) {
      expect(await refusal({ verification: { freshness_policy } })).toBe("INVALID_FRESHNESS");
    }
    expect(await refusal({ verification: { verified_by: "owner" } })).toBe("WRITE_AUTHORIZATION_DENIED");
    expect(await laptop.cli("list")).toEqual([current]);
  });

  test("never verifies the verifier's own words, even after the owner has", async () => {
    const { laptop, verifier } = await review();
    const own = await verifier.store("Builds with make");
    expect(await verifier.refusal("memory_update", update("REVERIFY", own))).toBe(
      "WRITE_AUTHORIZATION_DENIED",
    );
    await laptop.cli("approve", own.memory_id);
    const stale = await laptop.cli("mark-stale", own.memory_id);
    expect(await verifier.refusal("memory_update", update("REVERIFY", stale))).toBe(
      "WRITE_AUTHORIZATION_DENIED",
    );
  });

  test.each([["retire"], ["replace", "Drinks gin"], ["reject"]])(
    "cannot undo the owner's %s",
    async (command, ...more) => {
      const { laptop, verifier, current, candidate } = await review();
      const { memory_id } = command === "reject" ? candidate : current;
      await laptop.cli(command, memory_id, ...more);
      expect(
        await verifier.refusal("memory_update", update("REVERIFY", await laptop.cli("show", memory_id))),
      ).toBe("INVALID_STATE");
    },
  );
});

describe("REPLACE", () => {
  const replacement = { fact: "Drinks coffee" };

  test("makes a Candidate, and withholds the old fact until someone else approves", async () => {
    const { laptop, verifier, current } = await review();
    const [proposed] = (await verifier.call("memory_update", update("REPLACE", current, { replacement })))
      .results;
    expect(proposed).toMatchObject({
      lifecycle_state: "CANDIDATE",
      supersedes: current.memory_id,
      scope: current.scope,
      author: "coder",
    });
    expect(await laptop.facts("stale")).toEqual(["Drinks tea"]);
    expect(await verifier.recall("drinks")).toEqual([]);
    expect(await verifier.refusal("memory_update", update("REVERIFY", proposed))).toBe(
      "WRITE_AUTHORIZATION_DENIED",
    );

    const second = await Agent.granted(laptop, "second", "verifier");
    await second.call("memory_update", update("REVERIFY", proposed));
    expect(await verifier.recall("drinks")).toEqual(["Drinks coffee"]);
    expect((await laptop.cli("show", current.memory_id)).lifecycle_state).toBe("SUPERSEDED");
  });

  test.each([["reject"], ["retire"], ["forget", "--yes"]])(
    "is undone by the owner's %s",
    async (command, ...more) => {
      const { laptop, verifier, current } = await review();
      const [proposed] = (await verifier.call("memory_update", update("REPLACE", current, { replacement })))
        .results;
      await laptop.cli(command, proposed.memory_id, ...more);
      expect(await verifier.recall("drinks")).toEqual(["Drinks tea"]);
    },
  );

  test("with the same words changes nothing", async () => {
    const { verifier, current } = await review();
    expect(
      (
        await verifier.call(
          "memory_update",
          update("REPLACE", current, { replacement: { fact: "Drinks tea" } }),
        )
      ).status,
    ).toBe("DUPLICATE");
    expect(await verifier.recall("drinks")).toEqual(["Drinks tea"]);
  });

  test("refuses a Candidate, and a replacement that is missing, moved or self-approved", async () => {
    const { verifier, current, candidate } = await review();
    const refusal = (more: object) =>
      verifier.refusal(
        "memory_update",
        update("REPLACE", current, { replacement: { ...replacement, ...more } }),
      );
    expect(await verifier.refusal("memory_update", update("REPLACE", candidate, { replacement }))).toBe(
      "CANDIDATE_REPLACE_DENIED",
    );
    expect(await verifier.refusal("memory_update", update("REPLACE", current))).toBe("INVALID_ENVELOPE");
    expect(await refusal({ scope: "PROJECT" })).toBe("INVALID_ENVELOPE");
    expect(await refusal({ project_id: SITE })).toBe("BOUND_CONTEXT_IDENTITY_MISMATCH");
    expect(await refusal({ requested_lifecycle_state: "VALIDATED_CURRENT" })).toBe(
      "WRITE_AUTHORIZATION_DENIED",
    );
    expect(await refusal({ author: "OWNER" })).toBe("HOST_IDENTITY_CLAIM_DENIED");
    expect(await verifier.recall("drinks")).toEqual(["Drinks tea"]);
  });
});
