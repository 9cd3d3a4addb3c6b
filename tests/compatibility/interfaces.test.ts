// What other programs build on. Fields may be added, but one that goes or is renamed breaks a script.
// To record a change that is meant: `npx vitest run tests/compatibility --update`.

import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { git, repository } from "../bridge/support/checkouts.ts";
import { APP, SITE } from "../bridge/support/scene.ts";
import { Agent } from "../support/agent.ts";
import { fakeClient } from "../support/client.ts";
import { talkToClaudeCode } from "../support/history.ts";
import { Laptop, ON_LINUX, scratchFolder } from "../support/laptop.ts";

/** These print no JSON of their own, or need what the tests of their features set up. */
const WITHOUT_SNAPSHOT = ["mcp", "hook", "serve", "completions", "man", "review", "model install"];

const asFile = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

/** A value without what differs from run to run. Of a list, each shape is kept once. */
function shapeOf(value: unknown): unknown {
  if (value === null) return null;
  if (Array.isArray(value)) {
    const shapes = new Set(value.map((item) => JSON.stringify(shapeOf(item))));
    return [...shapes].sort().map((shape) => JSON.parse(shape));
  }
  if (typeof value === "object") {
    return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, shapeOf(field)]));
  }
  if (typeof value !== "string") return `<${typeof value}>`;
  if (/^[0-9a-f-]{32,}$/.test(value)) return "<id>";
  if (/^\d{4}-\d\d-\d\dT.*Z$/.test(value)) return "<time>";
  return /^([A-Z_]+|[a-z_-]+)$/.test(value) ? value : "<text>";
}

/** Every command that `--help` leads to. */
async function commandsOf(laptop: Laptop, above: string[] = []): Promise<string[]> {
  const help = (await laptop.run(...above, "--help")).stdout;
  const listed = help.split(/^Commands:$/m)[1]?.split("\n\n")[0] ?? "";
  const names = [...listed.matchAll(/^ {2}(\S+)/gm)]
    .map(([, name]) => name)
    .filter((name) => name !== "help");
  const below = await Promise.all(names.map((name) => commandsOf(laptop, [...above, name])));
  return names.length > 0 ? below.flat() : [above.join(" ")];
}

test("the tools' schemas", async () => {
  const agent = await Agent.connect(await Laptop.bare(), "coder");
  await expect(asFile(await agent.client.listTools())).toMatchFileSnapshot("snapshots/tools.json");
});

test.runIf(ON_LINUX)("the shape of each command's JSON", async () => {
  const [laptop, travel] = [await Laptop.bare(), await Laptop.named("travel")];
  const shapes: Record<string, unknown> = {};
  const record = async (command: string, ...args: string[]) => {
    const answer = await laptop.cli(...command.split(" "), ...args);
    shapes[command] = shapeOf(answer);
    return answer;
  };

  await record("init", "--allow-scripts", "--keystore", "file", "--device-name", "desk");
  shapes["any failure"] = shapeOf(await laptop.failure("show", "0000"));
  // The other findings depend on the machine.
  const report = await laptop.cli("doctor");
  const isOfIndex = (finding: { check: string }) => finding.check === "index";
  shapes.doctor = shapeOf({ ...report, system: "Any", findings: report.findings.filter(isOfIndex) });
  await record("agents grant", "coder", "delegated-candidate", "--journal");
  const agent = await Agent.connect(laptop, "coder");
  const { memory_id: tea } = await record("add", "Likes tea", "--subject", "drink", "--ttl", "30d");
  await record("list");
  await record("search", "tea");
  for (const command of ["mark-stale", "reverify", "retire", "restore", "show"]) await record(command, tea);
  await record("reject", (await agent.store("Likes gin")).memory_id, "--reason", "Not so");
  const jam = await record("approve", (await agent.store("Likes jam")).memory_id);
  await record("forget", (await record("replace", jam.memory_id, "Likes honey")).memory_id, "--yes");
  await record("context", "tea", "--agent-id", "coder");
  await expect.poll(() => record("agents activity")).toHaveLength(3);
  await agent.client.close();
  for (const command of ["list", "pause", "resume"]) await record(`agents ${command}`);
  await record("agents default", "read-only");

  await record("import", laptop.write("facts.jsonl", '{"fact": "Likes figs"}\n{"fact": ""}\n'));
  await record("import --history");
  await record("import --undo");
  await record("export", "--format", "jsonl", "--out", "out.jsonl");
  await record("backup create", "backup");
  await record("backup restore", "backup");
  await record("backup list");
  await record("reindex");

  for (const project of [APP, SITE]) await laptop.cli("add", "Uses pnpm", "--project-id", project);
  await record("projects name", APP, "App");
  await record("projects list");
  await record("projects merge", SITE, APP);
  await record("projects split", SITE);
  await record("projects keep-on", SITE, "everywhere");

  const mirror = scratchFolder();
  await record("mirror enable", mirror);
  for (const command of ["sync", "status"]) await record(`mirror ${command}`);
  rmSync(join(mirror, "knowledge"), { recursive: true });
  await laptop.run("mirror", "sync");
  await record("mirror resume", "rewrite");
  await record("mirror deleted", "put-back");
  await record("mirror disable");
  await record("rules write", "AGENTS.md");
  await record("rules list");
  await record("rules stop", "AGENTS.md");

  await record("journal keep", "--forever");
  await record("journal add", "Mended the export.", "--date", "2025-03-03", "--outcome", "success");
  await record("journal list");
  for (const command of ["consolidate", "consolidate status"]) await record(command);
  for (const command of ["off", "on"]) await record(`consolidate ${command}`);
  await record("consolidate use-model", "http://127.0.0.1:9/v1", "small", "--no-check");
  for (const command of ["consolidate no-model", "model status", "model remove"]) await record(command);
  await record("connect", "cursor");
  await record("disconnect", "cursor");

  const coffee = await travel.cli("add", "Likes coffee", "--subject", "drink");
  await Promise.all([laptop.startService(), travel.startService()]);
  await record("devices invite");
  await record("devices join", (await travel.cli("devices", "invite")).ticket);
  await laptop.cli("sync", "now");
  await record("resolve", tea, "--keep", coffee.record_id);
  await record("devices list");
  // Without the service, nothing changes while the status is taken.
  await laptop.stopService();
  await record("sync folder", scratchFolder());
  for (const command of ["sync now", "sync status", "sync relay off"]) await record(command);
  await record("devices remove", "travel");
  await record("devices reset");

  for (const name of ["moved", "forked"]) {
    const checkout = repository(laptop, name, `https://${APP}`);
    await laptop.cli("add", "Uses vite", "--project-id", checkout);
    git(laptop, checkout, "remote", "set-url", "origin", `https://example.org/${name}`);
    await laptop.cli("add", "Uses bun", "--project-id", checkout);
    await record("projects review");
    await record(`projects ${name}`, `example.org/${name}`);
  }
  await record("projects detach", "example.org/forked");
  await laptop.cli("agents", "grant", "visitor", "none");
  await record("agents remove", "visitor");

  for (const port of [4000, 5000]) await laptop.cli("add", `The server is on port ${String(port)}.`);
  await record("audit");
  const tied = repository(laptop, "tied", "https://example.org/tied");
  laptop.write("tied/src/oven.ts", "");
  const oven = await laptop.cli("add", "The times are in `src/oven.ts`.", "--project-id", tied);
  await record("untie", oven.memory_id, "src/oven.ts");
  await record("projects forget", "example.org/tied", "--yes");
  talkToClaudeCode(laptop, { folder: "/home/me/bakery", daysAgo: 2, turns: [["Weigh it.", "I will."]] });
  for (const command of ["import", "status", "stop"]) await record(`history ${command}`);
  fakeClient(laptop, { lessons: [] });
  await record("consolidate use-client", "claude-code");
  for (const command of ["setup", "uninstall"]) await record(command, "--yes");

  const recorded = [...Object.keys(shapes), ...WITHOUT_SNAPSHOT];
  const isMissing = (command: string) => !recorded.some((it) => `${it} `.startsWith(`${command} `));
  const commands = await commandsOf(laptop);
  expect(commands).toContain("devices join");
  expect(commands.filter(isMissing)).toEqual([]);
  await expect(asFile(shapes)).toMatchFileSnapshot("snapshots/commands.json");
});
