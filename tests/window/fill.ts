// Plausible memories, in every state.

import { execFileSync } from "node:child_process";
import { dirname } from "node:path";
import { expect } from "vitest";
import { Agent } from "../support/agent.ts";
import { Conversation } from "../support/hook.ts";
import { Laptop } from "../support/laptop.ts";
import { writeJsonl, writeRuleFile } from "./samples.ts";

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

const DAY_MILLISECONDS = 86_400_000;
/** Each with its age in days. */
const OLDER: Record<string, [number, string][]> = {
  [STOREFRONT]: [
    [74, "The cart is kept in a signed cookie until the customer logs in."],
    [71, "Feature flags live in `flags.yaml` and are read once, at start."],
    [60, "Product pages are rendered on the server, for search engines."],
    [44, "The design tokens come from the brand repository. Never edit them here."],
    [43, "Stock is reserved for fifteen minutes during checkout."],
    [21, "Translations are pulled by `make i18n`, and never written by hand."],
    [12, "The recommendations service may be down; pages must render without it."],
    [5, "Gift cards cannot be combined with discount codes."],
  ],
  "example.org/shop/billing": [
    [66, "Tax is worked out for each line and then summed."],
    [37, "Refunds above 500 euros need a second approver."],
    [30, "The ledger is exported to the accountants on the first of the month."],
    [9, "Webhooks from the bank may arrive twice, so handlers are idempotent."],
  ],
  "example.org/me/blog": [
    [52, "Posts are Markdown files, named by their date."],
    [17, "نوشته‌های فارسی با قلم وزیرمتن نمایش داده می‌شوند."],
  ],
};

/** Each with its age in days. */
const EPISODES = [
  [
    0,
    "Split the basket page into three components, and its bundle shrank by a fifth.",
    "--outcome",
    "success",
  ],
  [0.1, "Looked into the slow product list: one query per thumbnail."],
  [1, "Walked through the refund flow with support."],
  [8, "Moved the storefront to the new image service."],
] as const;

export async function fill(laptop: Laptop) {
  for (const [project, facts] of Object.entries(OLDER)) {
    const rows = facts.map(([days, fact]) => ({
      fact,
      created_at: new Date(Date.now() - days * DAY_MILLISECONDS),
    }));
    await laptop.cli("import", writeJsonl(laptop, rows), "--approve", "--project-id", project);
  }
  const config = laptop.write(
    "code/storefront/vite.config.ts",
    "export default { server: { port: 5173 } };\n",
  );
  for (const args of [
    ["init", "--quiet"],
    ["remote", "add", "origin", `https://${STOREFRONT}`],
  ]) {
    execFileSync("git", args, { cwd: dirname(config), env: laptop.env });
  }
  await laptop.cli(
    "add",
    "The dev server listens on port 5173.",
    "--project-id",
    dirname(config),
    "--watch",
    config,
  );
  await laptop.cli("add", "The code freeze lasts until the sale is over.", ...PROJECT, "--ttl", "6d");
  for (const memory of CURRENT) await laptop.cli("add", ...memory);
  await laptop.cli("add", "The staging database is a copy from March.", ...PROJECT, "--ttl", "1s");
  const node = await laptop.cli("add", "The storefront runs on Node 20.", ...PROJECT, "--ttl", "90d");
  await laptop.cli("replace", node.memory_id, "The storefront runs on Node 22.");
  await laptop.cli("import", writeRuleFile(laptop), ...PROJECT);
  for (const [days, text, ...flags] of EPISODES) {
    const date = new Date(Date.now() - days * DAY_MILLISECONDS).toISOString();
    await laptop.cli("journal", "add", text, "--date", date, ...PROJECT, ...flags);
  }
  await propose(laptop);
  await disagree(laptop);
  await converse(laptop, dirname(config));
}

async function converse(laptop: Laptop, checkout: string) {
  await new Conversation(laptop, "earlier").start();
  const conversation = new Conversation(laptop, "later", checkout);
  await conversation.start();
  await laptop.cli("add", "Coupons are case-insensitive, and expire at midnight UTC.", ...PROJECT);
  await laptop.cli(
    "add",
    "Run `make migrate` from the deploy host only, after a change in db/schema.sql.",
    ...PROJECT,
    ...["--command", "make migrate", "--ask-first", "--cue", "add a column", "--cue", "change the schema"],
  );
  await conversation.prompt("When do coupons expire?");
  await conversation.run("cd api && make migrate");
}

async function propose(laptop: Laptop) {
  await laptop.cli("agents", "grant", "claude-code", "delegated-candidate");
  await laptop.cli("agents", "grant", "cursor", "delegated-candidate", ...PROJECT, "--hide-personal");
  await laptop.cli("agents", "grant", "codex", "verifier");
  await laptop.cli("add", "Dependencies are installed with npm.", ...PROJECT, "--subject", "package manager");
  const cursor = await Agent.connect(laptop, "cursor", { flags: PROJECT });
  await cursor.store("Product images are resized at upload, never on request.");
  const claude = await Agent.connect(laptop, "claude-code", { flags: PROJECT });
  for (const query of ["checkout stock", "release", "feature flags", "commit subjects"])
    await claude.recall(query);
  await cursor.recall("product pages");
  await cursor.refusal("memory_search", { query: "refunds", project_id: "example.org/shop/billing" });
  const reader = await Agent.connect(laptop, "zed", { flags: PROJECT });
  await reader.recall("dev server port");
  await reader.refusal("memory_store", { fact: "Tabs are four spaces wide." });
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
