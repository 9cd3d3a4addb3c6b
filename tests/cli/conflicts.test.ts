import { expect, test } from "vitest";
import { scene } from "../bridge/support/scene.ts";
import { Laptop } from "../support/laptop.ts";

test("a conflict is withheld from agents until the owner keeps one version", async () => {
  const { laptop: desk, agent } = await scene("verifier");
  const travel = await Laptop.named("travel");
  const tea = await desk.cli("add", "Drinks tea", "--subject", "drink");
  const coffee = await travel.cli("add", "Drinks coffee", "--subject", "drink");
  await desk.pair(travel);
  await expect.poll(() => desk.facts("conflict")).toEqual(["Drinks coffee", "Drinks tea"]);
  await desk.stopService();

  const found = await agent.call("memory_search", { query: "drinks" });
  expect(found.results).toEqual([]);
  expect(found.contradictions.sort()).toEqual([tea.memory_id, coffee.memory_id].sort());
  expect(await agent.status()).toMatchObject({
    counts: { current: 0, conflict: 2 },
    message: expect.stringContaining("vouchsafe serve"),
  });
  const shown = await desk.cli("show", tea.memory_id);
  expect(shown.heads.map((head) => head.fact).sort()).toEqual(["Drinks coffee", "Drinks tea"]);
  const reverify = { mode: "REVERIFY", memory_id: tea.memory_id, expected_revision: shown.revision };
  expect(await agent.refusal("memory_update", reverify)).toBe("INVALID_STATE");

  expect(await desk.cli("resolve", tea.memory_id, "--keep", coffee.record_id)).toMatchObject({
    memory_id: coffee.memory_id,
    lifecycle_state: "VALIDATED_CURRENT",
    contradiction_state: "RESOLVED",
  });
  expect(await agent.recall("drinks")).toEqual(["Drinks coffee"]);
});
