import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { APP } from "../bridge/support/scene.ts";
import { repository } from "../bridge/support/checkouts.ts";
import { CLI, end, Laptop, ON_WINDOWS, UNDER_WINE } from "../support/laptop.ts";

const RULES =
  "# Project\n\n## Testing\n\n- Run the unit tests before every commit.\n- Never mock the database in integration tests.\n";
const jsonl = (...rows: unknown[]) =>
  rows.map((row) => (typeof row === "string" ? row : JSON.stringify(row))).join("\n");

test("a rule file becomes Candidates of its repository, each with its heading and line", async () => {
  const laptop = await Laptop.named("desk");
  repository(laptop, "app", "git@example.org:team/app.git");
  expect(await laptop.cli("import", laptop.write("app/CLAUDE.md", RULES))).toMatchObject({
    imported: 2,
    duplicates: 0,
    skipped: [],
  });
  expect(await laptop.facts()).toEqual([]);
  expect(await laptop.cli("search", "mock", "--state", "candidate")).toMatchObject([
    {
      fact: "Never mock the database in integration tests.",
      scope: { scope: "PROJECT", project_id: APP },
      topic: expect.stringContaining("Testing"),
      source_provenance: { source_ref: expect.stringMatching(/CLAUDE\.md\D+6/) },
    },
  ]);
});

test("a dry run changes nothing, a repeat adds nothing, and --approve approves what waits", async () => {
  const laptop = await Laptop.named("desk");
  const file = laptop.write("AGENTS.md", RULES);
  expect((await laptop.cli("import", file, "--dry-run", "--approve")).imported).toBe(2);
  expect(await laptop.facts("all")).toEqual([]);
  await laptop.cli("import", file);
  expect(await laptop.cli("import", file)).toMatchObject({ imported: 0, duplicates: 2 });
  await laptop.cli("import", file, "--approve");
  expect(await laptop.facts()).toHaveLength(2);
  expect(await laptop.facts("candidate")).toEqual([]);
});

test("JSONL keeps its source, date and fields, but sets no author or verification", async () => {
  const laptop = await Laptop.named("desk");
  const claims = { author: "someone", verified_by: "OWNER", lifecycle_state: "VALIDATED_CURRENT" };
  const row = { fact: "Uses pnpm", source_ref: "D1:3", date: "2023-05-08", tags: ["build"], ...claims };
  await laptop.cli("import", laptop.write("facts.jsonl", `\ufeff${jsonl(row)}\r\n`), "--project-id", APP);
  expect(await laptop.cli("list", "--state", "all")).toMatchObject([
    {
      scope: { project_id: APP },
      source_provenance: { source_ref: "D1:3" },
      created_at: expect.stringMatching(/^2023-05-08T/),
      tags: ["build"],
      author: expect.not.stringContaining("someone"),
      verified_by: "UNVERIFIED",
      lifecycle_state: "CANDIDATE",
    },
  ]);
});

test("bad rows are skipped by file and line, and a secret among them goes no further", async () => {
  const laptop = await Laptop.named("desk");
  const secret = "q7Zr4Kx9Lm2Vb8Tn5Wc3Hd6Jf1Gs0PyAeUi4";
  const ended = ["HISTORICAL", "SUPERSEDED", "QUARANTINED"].map((lifecycle_state) => ({
    fact: `Was ${lifecycle_state}`,
    lifecycle_state,
  }));
  const bad = [
    "{broken",
    { topic: "no fact" },
    { fact: "x".repeat(4001) },
    { fact: "gh" + "p_" + secret },
    ...ended,
  ];
  const report = await laptop.cli(
    "import",
    "--approve",
    laptop.write("facts.jsonl", jsonl({ fact: "Likes tea" }, ...bad, { fact: "Likes jam" })),
  );
  expect(report.skipped).toEqual(
    bad.map((_, index) => ({
      where: expect.stringMatching(`facts\\.jsonl:${index + 2}$`),
      why: expect.any(String),
    })),
  );
  expect(await laptop.facts("all")).toEqual(["Likes jam", "Likes tea"]);
  expect(JSON.stringify(report)).not.toContain(secret);
  expect(laptop.filesHolding(secret, laptop.vault)).toEqual([]);
});

test.each([["reject"], ["retire"], ["forget", "--yes"]])(
  "importing again does not undo the owner's %s",
  async (command, ...more) => {
    const laptop = await Laptop.named("desk");
    const file = laptop.write("facts.jsonl", jsonl({ fact: "Likes tea" }));
    await laptop.cli("import", file);
    const [{ memory_id }] = await laptop.cli("list", "--state", "candidate");
    await laptop.cli(command, memory_id, ...more);
    expect((await laptop.cli("import", file, "--approve")).imported).toBe(0);
    expect(await laptop.facts()).toEqual([]);
  },
);

test("it fails only when no file could be read at all", async () => {
  const laptop = await Laptop.named("desk");
  const picture = laptop.write("picture.png", new Uint8Array([0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 0]));
  expect((await laptop.failure("import", "missing.md", picture)).message).toMatch(
    /missing\.md.*picture\.png/s,
  );
  expect(await laptop.cli("import", "missing.md", laptop.write("AGENTS.md", RULES))).toMatchObject({
    imported: 2,
    skipped: [{ where: expect.stringContaining("missing.md") }],
  });
});

test("a log goes to the journal with its secrets redacted, and is undone with the rest", async () => {
  const laptop = await Laptop.named("desk");
  const secret = "q7Zr4Kx9Lm2Vb8Tn5Wc3Hd6Jf1Gs0PyAeUi4";
  laptop.write("agent/MEMORY.md", "- The user likes tea.");
  laptop.write("agent/memory/2026-02-10.md", `## Deploy\nPushed with ${"gh" + "p_" + secret} at noon.`);
  expect(await laptop.cli("import", "agent")).toMatchObject({ imported: 2, journal: 1, skipped: [] });
  expect(await laptop.cli("journal", "list")).toMatchObject([
    { fact: "Deploy\nPushed with [redacted] at noon.", created_at: expect.stringMatching(/^2026-02-10/) },
  ]);
  expect(laptop.filesHolding(secret, laptop.vault)).toEqual([]);

  expect(await laptop.cli("import", "--history")).toMatchObject([{ imported: 2 }]);
  expect((await laptop.run("import", "--undo", "--dry-run")).stdout).toMatch(/erased +The user likes tea/);
  expect(await laptop.cli("import", "--undo")).toEqual({ undone: 2, kept: 0 });
  expect([await laptop.facts("all"), await laptop.cli("journal", "list")]).toEqual([[], []]);
  expect((await laptop.cli("import", "agent")).imported).toBe(2);
});

test.skipIf(UNDER_WINE)(
  "each file goes to its own project, and a user-level one to none even when kept in git",
  async () => {
    const laptop = await Laptop.named("desk");
    repository(laptop, "code/app", "git@example.org:team/app.git");
    repository(laptop, "code/site", "git@example.org:team/site.git");
    repository(laptop, ".claude", "git@example.org:me/dotfiles.git");
    laptop.write("code/app/AGENTS.md", "- Of the app.");
    laptop.write("code/site/AGENTS.md", "- Of the site.");
    laptop.write(".claude/CLAUDE.md", "- Of the user.");
    const slug = join(laptop.home, "code/app").replace(/[^a-z0-9]/gi, "-");
    laptop.write(`.claude/projects/${slug}/memory/MEMORY.md`, "- Learnt in the app.");
    laptop.write(".qwen/projects/gone/memory/MEMORY.md", "- Learnt somewhere.");
    repository(laptop, ".codex/worktrees/1f/site", "git@example.org:team/site.git");
    laptop.write(".codex/worktrees/1f/site/AGENTS.md", "- Of a worktree.");
    laptop.write(
      `.claude/projects/${laptop.home.replace(/[^a-z0-9]/gi, "-")}/memory/MEMORY.md`,
      "- Learnt at home.",
    );
    const { preview } = await laptop.cli(
      "import",
      "code",
      ".claude/CLAUDE.md",
      ".claude/projects",
      ".qwen",
      ".codex",
      "--dry-run",
    );
    expect(preview).toMatchObject([
      { fact: "Of the app.", scope: { project_id: APP } },
      { fact: "Of the site.", scope: { project_id: "example.org/team/site" } },
      { fact: "Of the user.", scope: { scope: "GLOBAL_USER" } },
      { fact: "Learnt at home.", scope: { scope: "GLOBAL_USER" } },
      { fact: "Learnt in the app.", scope: { project_id: APP } },
      { fact: "Learnt somewhere.", scope: { project_id: expect.stringMatching(/^imported:.*gone$/) } },
      { fact: "Of a worktree.", scope: { project_id: "example.org/team/site" } },
    ]);
  },
);

test("text on standard input is previewed with its advice, and unclear dates ask for their order", async () => {
  const laptop = await Laptop.named("desk");
  const table = "fact;date\nWe decided on Postgres.;2024-05-06\nLikes tea.;01/02/2024\n";
  const { stdout } = await laptop.runWithInput(table, "import", "-", "--dry-run");
  expect(stdout).toMatch(
    /Would import 1 Candidate.*personal: 1.*pasted text:3: Its date.*no reason.*--dates day-first/s,
  );
  await laptop.runWithInput(table, "import", "-", "--dates", "day-first");
  expect(await laptop.cli("search", "tea", "--state", "all")).toMatchObject([
    { created_at: "2024-02-01T00:00:00Z" },
  ]);
});

test.skipIf(ON_WINDOWS)("Ctrl+C takes back what an import has added", async () => {
  const laptop = await Laptop.named("desk");
  const file = laptop.write("many.txt", Array.from({ length: 100_000 }, (_, n) => `Fact ${n}.\n`).join(""));
  const child = spawn(CLI, ["--json", "import", file], { env: laptop.env });
  onTestFinished(() => end(child, "SIGKILL"));
  const output = text(child.stdout);
  await expect.poll(() => laptop.cli("import", "--history")).toHaveLength(1);
  await end(child, "SIGINT");
  expect(JSON.parse(await output)).toMatchObject({ error_code: "CANCELLED" });
  expect(await laptop.facts("all")).toEqual([]);
});

test("JSONL is exported with every field, and a failed export says why", async () => {
  const laptop = await Laptop.named("desk");
  await laptop.cli("add", "=SUM(A1:A9) totals it.", "--project-id", APP, "--ttl", "30d");
  await laptop.cli("import", laptop.write("more.txt", "Waits in Review."));
  expect((await laptop.cli("export", "--format", "jsonl", "--out", "out.jsonl")).exported).toBe(1);
  const exported = JSON.parse(readFileSync(join(laptop.home, "out.jsonl"), "utf8"));
  expect([exported]).toEqual(await laptop.cli("list"));

  expect((await laptop.cli("export", "--format", "csv", "--out", "out.csv", "--state", "all")).exported).toBe(
    2,
  );
  expect(readFileSync(join(laptop.home, "out.csv"), "utf8")).toMatch(/^\ufeff"fact",.*\r\n"'=SUM/);
  expect(await laptop.failure("export", "--format", "md", "--out", "missing/out.md")).toMatchObject({
    error_code: "UNWRITABLE_FILE",
    message: expect.stringContaining("missing/out.md"),
  });
});
