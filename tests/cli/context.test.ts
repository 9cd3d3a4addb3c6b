import { expect, test } from "vitest";
import { addAll, APP, numbered, scene, SITE } from "../bridge/support/scene.ts";

const AS_CODER = ["--agent-id", "coder", "--project-id", APP];
const rule = (fact: string, project_id = APP) => ({
  fact,
  memory_type: "WORKFLOW_RULE",
  scope: "PROJECT",
  project_id,
});

test("without a query it holds rules, preferences and what was learnt, as memory_status does", async () => {
  const { laptop, agent } = await scene("delegated-candidate", "--project-id", APP);
  expect(await laptop.cli("context", ...AS_CODER)).toMatchObject({ text: "", tokens: 0, results: [] });
  await laptop.cli("add", "Prefers metric units", "--type", "PREFERENCE");
  await addAll(laptop, [
    // In letters, since facts that differ only in a number look like updates of one another.
    ...[..."abcdefghij"].flatMap((one, _, all) =>
      all.map((other) => rule(`Follow guideline z${one}${other}`)),
    ),
    { fact: "Invoices are in cents", scope: "PROJECT", project_id: APP },
    rule("Compress the images", SITE),
    "Lives in Tromsø",
  ]);
  await agent.store("Prefers long answers", { memory_type: "PREFERENCE" });
  const stale = await laptop.cli("add", "Prefers tabs", "--type", "PREFERENCE");
  await laptop.cli("mark-stale", stale.memory_id);

  const pack = await laptop.cli("context", "--max-tokens", "500", ...AS_CODER);
  expect(pack.text).toMatch(
    /^Remembered data.*outrank it\.\n- Follow guideline zaa\n- Prefers metric units\n- Invoices/,
  );
  expect(pack.text).not.toMatch(/images|Tromsø|long answers|tabs/);
  expect(pack.truncated).toBe(true);
  expect(await agent.status()).toMatchObject({ context: pack.text, context_truncated: true });
});

test("many rules that are too long do not keep out one that fits", async () => {
  const { laptop } = await scene("read-only", "--project-id", APP);
  await addAll(
    laptop,
    [...numbered(30, "Mind this. ".repeat(300)), "Be brief"].map((fact) => rule(fact)),
  );
  expect((await laptop.cli("context", "--max-tokens", "500", ...AS_CODER)).text).toMatch(/\n- Be brief$/);
});

test("with a query it fills its budget with what is relevant, in any script", async () => {
  const { laptop } = await scene();
  const subjects = { rounding: 4, التقريب: 1.5, 舍入: 1 };
  const facts = [
    "Mind the rounding of totals",
    "انتبه إلى التقريب في المجاميع",
    "注意总额的舍入方式是否正确",
  ];
  await addAll(laptop, [...facts.flatMap((fact) => numbered(60, fact)), "Lives in Tromsø"]);
  for (const [query, mostCharactersPerToken] of Object.entries(subjects)) {
    const pack = await laptop.cli("context", query, "--window", "1000", ...AS_CODER);
    expect(pack.tokens).toBeGreaterThan(260);
    expect(pack.tokens).toBeLessThanOrEqual(300);
    const lines: string[] = pack.text.split("\n").slice(1);
    expect(lines).toEqual(pack.results.map(({ fact }: { fact: string }) => `- ${fact}`));
    expect(lines.every((line) => line.includes(query))).toBe(true);
    expect(lines.join("\n").length).toBeLessThan(pack.tokens * mostCharactersPerToken);
  }
  expect((await laptop.cli("context", "Tromsø", "--max-tokens", "5")).text).toBe("");
});

test("a fact that is too long gives way to those that fit, and the same words come once", async () => {
  const { laptop } = await scene();
  await addAll(laptop, ["tea ".repeat(400), "Likes tea", rule("likes TEA")]);
  const pack = await laptop.cli("context", "tea", "--max-tokens", "100", ...AS_CODER);
  expect(pack.results.map(({ fact }: { fact: string }) => fact.toLowerCase())).toEqual(["likes tea"]);
});

test("it shows no more than the agent's grant allows", async () => {
  const { laptop } = await scene();
  await addAll(laptop, [{ fact: "Prefers tea", memory_type: "PREFERENCE" }, rule("No tea near the servers")]);
  const told = async (...query: string[]) => (await laptop.cli("context", ...query, ...AS_CODER)).text;
  await laptop.cli("agents", "grant", "coder", "read-only", "--hide-personal");
  for (const text of [await told(), await told("tea")])
    expect(text).toMatch(/\.\n- No tea near the servers$/);
  await laptop.cli("agents", "grant", "coder", "read-only", "--hide-personal", "--project-id", SITE);
  expect([await told(), await told("tea")]).toEqual(["", ""]);
  await laptop.cli("agents", "grant", "coder", "none");
  expect((await laptop.failure("context", ...AS_CODER)).error_code).toBe("CROSS_SCOPE_DENIED");
});
