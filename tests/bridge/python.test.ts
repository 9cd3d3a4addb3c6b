import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { CLI, Laptop, ON_LINUX, PYTHON } from "../support/laptop.ts";
import { repository } from "./support/checkouts.ts";
import { APP, SITE } from "./support/scene.ts";

const DRIVER = join(import.meta.dirname, "../python/drive_bridge.py");
const ROUNDING = "Invoices are rounded to whole cents.";

// Only Linux is sure to have Python.
test.runIf(ON_LINUX || existsSync(PYTHON)).each([
  ["legacy", "2025-11-25"],
  ["auto", "2026-07-28"],
])("the official Python client in its %s mode uses every tool over %s", async (mode, version) => {
  const laptop = await Laptop.named("desk");
  const roots = [
    repository(laptop, "my app", `https://${APP}.git`),
    repository(laptop, "site", `https://${SITE}.git`),
  ];
  await laptop.cli("add", ROUNDING, "--project-id", APP);
  await laptop.cli("agents", "grant", "python", "verifier");
  const options = { env: laptop.env, cwd: laptop.home };
  const { stdout } = await promisify(execFile)(PYTHON, [DRIVER, CLI, mode, ...roots], options);
  const proposal = { fact: "الفواتير تُرسل يوم الجمعة.", author: "python", scope: { project_id: APP } };
  expect(JSON.parse(stdout)).toMatchObject({
    version,
    tools: ["memory_search", "memory_get", "memory_store", "memory_update", "memory_status"],
    status: { agent_id: "python", write_profile: "verifier", project_id: APP },
    search: { status: "OK", results: [{ fact: ROUNDING }] },
    get: { results: [{ fact: ROUNDING, revision: 1 }] },
    store: { status: "OK", results: [proposal] },
    update: { status: "OK", results: [{ revision: 2, verified_by: "AUTOMATED_CHECK" }] },
    refusal: { status: "BLOCKED", error_code: "VERSION_CONFLICT" },
    unknown_tool: -32602,
    moved: { project_id: SITE },
  });
  expect(await laptop.cli("list", "--state", "candidate")).toMatchObject([proposal]);
});
