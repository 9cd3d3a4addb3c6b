import { expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { scene, update } from "./support/scene.ts";

const RANDOM = "q7Zr4Kx9Lm2Vb8Tn5Wc3Hd6Jf1Gs0PyAeUi4";
const TOKEN = "gh" + "p_" + RANDOM;

test("a token in any field is refused, is not repeated, and reaches no file", async () => {
  const { laptop, agent } = await scene("verifier");
  await laptop.startService();
  const record = await laptop.cli("add", "Likes tea");
  const sources = ["source_class", "source_ref", "source_hash", "review_ref", "extraction_method"].map(
    (name) => ({ source_provenance: { [name]: TOKEN } }),
  );
  const texts = ["fact", "subject", "topic", "project_id", "workflow_id"].map((name) => ({ [name]: TOKEN }));
  const drafts = [...texts, { tags: ["fine", TOKEN] }, ...sources].map((field) => ({
    fact: "Likes jam",
    ...field,
  }));
  const calls = [
    ...[...drafts, { fact: "Likes jam", idempotency_key: TOKEN }].map(
      (args) => ["memory_store", args] as const,
    ),
    ...drafts.map((replacement) => ["memory_update", update("REPLACE", record, { replacement })] as const),
    ...sources.map(
      (verification) => ["memory_update", update("REVERIFY", record, { verification })] as const,
    ),
  ];
  for (const [tool, args] of calls) {
    const answer = await agent.call(tool, args);
    expect(answer.error_code, JSON.stringify(args)).toBe("RAW_OR_SENSITIVE_CONTENT");
    expect(answer.message).not.toContain(RANDOM);
  }
  await agent.call("memory_search", { query: TOKEN });
  await (await Agent.connect(laptop, TOKEN)).status();

  expect(await laptop.cli("list", "--state", "all")).toEqual([record]);
  expect(laptop.filesHolding(RANDOM)).toEqual([]);
  expect(laptop.serviceLog).not.toContain(RANDOM);
});

test("the owner's commands refuse a token too", async () => {
  const { laptop, agent } = await scene();
  const current = (await laptop.cli("add", "Likes tea")).memory_id;
  const waiting = (await agent.store("Likes jam")).memory_id;
  const commands = [
    ["add"],
    ["replace", current],
    ["reject", waiting, "--reason"],
    ["init", "--device-name"],
    ...["--subject", "--source", "--project-id", "--agent-id"].map((flag) => ["add", "Likes gin", flag]),
  ];
  for (const command of commands) {
    expect((await laptop.failure(...command, TOKEN)).error_code, command.join(" ")).toBe(
      "RAW_OR_SENSITIVE_CONTENT",
    );
  }
  expect(laptop.filesHolding(RANDOM)).toEqual([]);
});

test("keys, passwords and text that a reviewer could not see are refused", async () => {
  const { agent } = await scene();
  for (const fact of [
    `The key is ${"sk-" + "ant-"}api03-${RANDOM}`,
    `Use ${"AK" + "IA"}Q7ZR4KX9LM2VB8TN for S3`,
    `${"-----BEGIN " + "OPENSSH PRIVATE KEY-----"}\n${RANDOM}`,
    `Connect to postgres://app:${"Tr0ub4" + "dor3"}@db.example.org/app`,
    `The database password is ${"Tr0ub4" + "dor&3"}`,
    "Likes tea\u{e0041}\u{e0042}",
    "Likes \u202eaet",
    "Likes \u001b[8mtea",
    "Likes\u0000tea",
  ]) {
    expect(await agent.refusal("memory_store", { fact }), fact).toBe("RAW_OR_SENSITIVE_CONTENT");
  }
});

test("talk about secrets, hashes, joiners and direction marks are ordinary writing", async () => {
  const { agent } = await scene();
  for (const fact of [
    "The password is kept in the team's vault",
    "Set GITHUB_TOKEN=$GITHUB_TOKEN before a release",
    "The fix is commit 9fceb02d0ae598e95dc970b74767f19372d61af8",
    "می\u200cخواهم چای",
    "שלום\u200f (tea)",
    "Signs off with 👩\u200d💻",
    "Columns:\n\ta\tb",
  ]) {
    expect((await agent.store(fact)).fact).toBe(fact);
  }
});
