import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { CLI, Laptop } from "../support/laptop.ts";

const APP = { scope: "PROJECT", project_id: "example.org/team/app" };
const PERSONAL = { scope: "GLOBAL_USER" };

async function inCheckout() {
  const laptop = await Laptop.named("desk");
  const options = { cwd: dirname(laptop.write("app/src/main.c", "")), env: laptop.env };
  execFileSync("git", ["init", "--quiet", ".."], options);
  execFileSync("git", ["remote", "add", "origin", `https://${APP.project_id}.git`], options);
  return (...args: string[]) => execFileSync(CLI, args, { ...options, encoding: "utf8" });
}

test("a fact that is added in a checkout stays there, unless its scope or type is personal", async () => {
  const run = await inCheckout();
  const cases: [string[], object][] = [
    [[], APP],
    [["--type", "Decision"], APP],
    [["--type", "Tool set-up"], APP],
    [["--scope", "project", "--type", "preference"], APP],
    [["--workflow-id", "release"], { ...APP, scope: "WORKFLOW", workflow_id: "release" }],
    [["--type", "About you"], PERSONAL],
    [["--type", "PREFERENCE"], PERSONAL],
    [["--scope", "Personal"], PERSONAL],
    [["--scope", "global_user"], PERSONAL],
    [["--scope", "Every project"], { scope: "CROSS_PROJECT_WORKFLOW" }],
    [["--agent-id", "coder"], { scope: "TOOL_ENVIRONMENT", agent_id: "coder" }],
  ];
  for (const [at, [flags, scope]] of cases.entries()) {
    expect(JSON.parse(run("--json", "add", `Fact ${String(at)}.`, ...flags)).scope).toEqual(scope);
  }
  expect(run("add", "The rate is 500.", "--private")).toContain(`[project ${APP.project_id}, private]`);
});

test("so does an episode, and the result says where it went", async () => {
  const run = await inCheckout();
  expect(run("journal", "add", "Mended the build.")).toContain(`[project ${APP.project_id}]`);
  expect(run("journal", "add", "Saw the dentist.", "--scope", "personal")).toContain("[personal]");
});

test("an export takes its format from the file's name", async () => {
  const laptop = await Laptop.named("desk");
  await laptop.cli("add", "Likes tea.");
  const path = laptop.write("mem.CSV", "");
  await laptop.cli("export", "--out", path);
  expect(readFileSync(path, "utf8")).toMatch(/^\ufeff"fact","topic"/);
});
