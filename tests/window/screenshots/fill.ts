// Plausible memories, in every state.

import { expect } from "vitest";
import { Agent } from "../../support/agent.ts";
import { Laptop } from "../../support/laptop.ts";
import { writeRuleFile } from "../samples.ts";

const STOREFRONT = "example.org/shop/storefront";
const PROJECT = ["--project-id", STOREFRONT];

const CURRENT = [
  ["Prefers short answers, with the code first and the explanation after it.", "--type", "PREFERENCE"],
  ["Works in the Lisbon time zone, and keeps Friday afternoons free of meetings."],
  ["يفضّل أن تكون رسائل الأخطاء بالعربية الفصحى.", "--type", "PREFERENCE"],
  ["Commit subjects are short and imperative; the body says why.", "--scope", "CROSS_PROJECT_WORKFLOW"],
  ["Invoices are never edited. A correction is a credit note.", "--project-id", "example.org/shop/billing"],
  [
    "Search stays in PostgreSQL: one database is easier to back up than two.",
    ...PROJECT,
    "--type",
    "DECISION_RATIONALE",
  ],
  [
    "To release:\n1. Tag the commit.\n2. Wait for the smoke tests.\n3. Promote staging.",
    ...PROJECT,
    "--workflow-id",
    "release",
  ],
];

export async function fill(laptop: Laptop) {
  for (const memory of CURRENT) await laptop.cli("add", ...memory);
  await laptop.cli("add", "The staging database is a copy from March.", ...PROJECT, "--ttl", "1s");
  const node = await laptop.cli("add", "The storefront runs on Node 20.", ...PROJECT, "--ttl", "90d");
  await laptop.cli("replace", node.memory_id, "The storefront runs on Node 22.");
  await laptop.cli("import", writeRuleFile(laptop), ...PROJECT);
  await propose(laptop);
  await disagree(laptop);
}

async function propose(laptop: Laptop) {
  await laptop.cli("agents", "grant", "claude-code", "delegated-candidate");
  await laptop.cli("agents", "grant", "cursor", "delegated-candidate", ...PROJECT, "--hide-personal");
  await laptop.cli("agents", "grant", "codex", "verifier");
  await laptop.cli("add", "Dependencies are installed with npm.", ...PROJECT, "--subject", "package manager");
  const cursor = await Agent.connect(laptop, "cursor", { flags: PROJECT });
  await cursor.store("Product images are resized at upload, never on request.");
  const claude = await Agent.connect(laptop, "claude-code", { flags: PROJECT });
  await claude.store("The checkout tests need the fake gateway running on port 4010.", {
    source_provenance: { source_ref: "tests/README.md" },
  });
  await claude.call("memory_store", {
    fact: "Dependencies are installed with pnpm. The npm lockfile was removed when the repository became a workspace.",
    subject: "package manager",
    tags: ["tooling", "pnpm"],
    freshness_policy: { kind: "ttl", ttl_seconds: 90 * 86_400 },
    source_provenance: { source_ref: "package.json" },
  });
}

async function disagree(laptop: Laptop) {
  const { memory_id } = await laptop.cli("add", "Deploys go out on Tuesdays.", ...PROJECT);
  const home = await Laptop.named("Home laptop");
  await home.startService();
  await home.cli("devices", "join", (await laptop.cli("devices", "invite")).ticket);
  await home.stopService();
  await home.cli("replace", memory_id, "Deploys go out on Thursdays, after the weekly review.");
  await laptop.cli("replace", memory_id, "Deploys go out on Wednesday mornings.");
  await home.startService();
  await expect.poll(() => laptop.facts("conflict")).toHaveLength(2);
}
