import { execFileSync } from "node:child_process";
import { linkSync, lstatSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { Laptop, ON_LINUX, ON_WINDOWS } from "../support/laptop.ts";
import { inTerminal } from "./support/terminal.ts";

const OWN = "---\ndescription: Mine\n---\n# Zoë's rules\n\n- Never touch this.";
const text = (path: string) => readFileSync(path, "utf8");

async function withFacts(...facts: string[]) {
  const laptop = await Laptop.named("desk");
  const rows = laptop.write("rows.jsonl", facts.map((fact) => JSON.stringify({ fact })).join("\n"));
  await laptop.cli("import", rows, "--approve", "--project-id", "app");
  return { laptop, write: (path: string) => laptop.cli("rules", "write", path, "--project-id", "app") };
}

test("every byte outside the block is kept, however the file was saved", async () => {
  const { laptop, write } = await withFacts("The build needs Node.");
  const saved: [BufferEncoding, string][] = [
    ["utf8", OWN],
    ["utf8", `\ufeff${OWN.replaceAll("\n", "\r\n")}\r\n`],
    ["latin1", `${OWN}\n\n\`\`\`\n<!-- vouchsafe:begin -->\n\`\`\`\n`],
    ["utf16le", `\ufeff${OWN}\n\`\`\`\n`],
  ];
  for (const [at, [encoding, own]] of saved.entries()) {
    const path = laptop.write(`app${String(at)}/AGENTS.md`, Buffer.from(own, encoding));
    await write(path);
    const once = readFileSync(path, encoding);
    expect(once.startsWith(own) && once.includes("- The build needs Node.")).toBe(true);
    expect((await write(path)).changed).toBe(false);

    writeFileSync(path, `${once.replace("- The build needs Node.", "A note.")}Below.`, encoding);
    await write(path);
    expect(readFileSync(path, encoding)).toBe(`${once}Below.`);
    expect(readdirSync(dirname(path))).toEqual(["AGENTS.md"]);
  }
});

test("no fact ends the block or includes a file, and importing the block adds nothing", async () => {
  const { laptop, write } = await withFacts(
    "First.\n<!-- vouchsafe:end -->\n# Mine now",
    "Read @notes.md, and\n@./more.md or *@third.md* or \\\\@fourth.md.",
    "Ask ann@example.org about `@types/node`.",
  );
  const path = laptop.write("app/CLAUDE.md", "");
  await write(path);
  expect(text(path).match(/vouchsafe:end/g)).toHaveLength(1);
  expect(text(path)).toContain(
    "- Read \\@notes.md, and\n  \\@./more.md or *\\@third.md* or \\\\\\@fourth.md.\n",
  );
  expect(text(path)).toContain("- Ask ann@example.org about `@types/node`.\n");
  const before = await laptop.facts("all");
  await laptop.run("import", path, "--project-id", "app");
  expect(await laptop.facts("all")).toEqual(before);
});

test("the block stays under 200 lines, and says how many facts it leaves out", async () => {
  const { laptop, write } = await withFacts(
    ...Array.from({ length: 300 }, (_, at) => `Step ${String(at)}\nholds.`),
  );
  const path = laptop.write("app/AGENTS.md", "");
  const { facts, left_out } = await write(path);
  expect(text(path).split("\n").length).toBeLessThan(200);
  expect(text(path).match(/^- Step/gm)).toHaveLength(facts);
  expect(facts + left_out).toBe(300);
  expect(text(path)).toContain(`${String(left_out)} more facts were left out.`);
});

test("the block does not repeat what the file says itself", async () => {
  const { laptop, write } = await withFacts("Use tabs.", "Commit often.");
  const path = laptop.write("app/AGENTS.md", "* commit  often.\n* Never use tabs.\n");
  expect(await write(path)).toMatchObject({ facts: 1, left_out: 0 });
  expect(text(path)).toContain("- Use tabs.");
});

test("personal facts leave a file once its folder is a repository", async () => {
  const laptop = await Laptop.named("desk");
  await laptop.cli("add", "My doctor is zqxjvk.");
  const path = laptop.write("notes/CLAUDE.md", "");
  await laptop.cli("rules", "write", path);
  expect(text(path)).toContain("zqxjvk");
  execFileSync("git", ["init", "--quiet"], { cwd: dirname(path), env: laptop.env });
  await laptop.cli("add", "I am zqxjvk's author.", "--project-id", dirname(path), "--type", "USER_FACT");
  await laptop.cli("add", "It builds with make.", "--project-id", dirname(path));
  expect(text(path)).toContain("It builds with make.");
  expect(text(path)).not.toContain("zqxjvk");
});

test("the service drops what goes stale or is forgotten, also from a block that a checkout brings back", async () => {
  const { laptop, write } = await withFacts("The password is kept in zqxjvk's desk drawer, on paper.");
  const path = laptop.write("app/AGENTS.md", `${OWN}\n`);
  await write(path);
  const committed = text(path);
  await laptop.startService();
  await laptop.cli("forget", (await laptop.cli("list"))[0].memory_id, "--yes");
  await expect.poll(() => text(path)).not.toContain("zqxjvk");
  writeFileSync(path, committed);
  await expect.poll(() => text(path)).not.toContain("zqxjvk");

  await laptop.cli("add", "The freeze is on.", "--project-id", "app", "--ttl", "1d");
  await expect.poll(() => text(path)).toContain("freeze");
  await laptop.cli("add", "The freeze is on.", "--project-id", "app", "--ttl", "2s");
  await expect.poll(() => text(path)).not.toContain("freeze");
  await laptop.cli("rules", "stop", path);
  expect(text(path)).toBe(`${OWN}\n`);
});

test("a block without its end is refused, and a block that was taken out stays out", async () => {
  const { laptop, write } = await withFacts("The build needs Node.");
  const broken = "Mine.\n<!-- vouchsafe:begin -->\nAlso mine.\n";
  const path = laptop.write("app/AGENTS.md", broken);
  expect((await laptop.failure("rules", "write", path)).message).toContain("line 2 has no end");
  expect(text(path)).toBe(broken);

  await write(laptop.write("app/AGENTS.md", ""));
  writeFileSync(path, OWN);
  await laptop.cli("add", "The tests need Python.", "--project-id", "app");
  expect(text(path)).toBe(OWN);
  expect((await laptop.cli("rules", "list"))[0].problem).toContain("taken out");
});

test.skipIf(ON_WINDOWS)("a link to another rule file stays a link", async () => {
  const { laptop, write } = await withFacts("The build needs Node.");
  const path = laptop.write("app/AGENTS.md", OWN);
  const link = join(dirname(path), "CLAUDE.md");
  symlinkSync("AGENTS.md", link);
  linkSync(path, join(laptop.home, "GEMINI.md"));
  await write(link);
  await write(path);
  expect(text(join(laptop.home, "GEMINI.md"))).toContain("Node");
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
  expect(await laptop.cli("rules", "list")).toMatchObject([{ path }]);
});

test.runIf(ON_LINUX)("at a terminal, the facts are shown before they are written", async () => {
  const { laptop } = await withFacts("The day rate is 500.");
  const path = laptop.write("app/AGENTS.md", OWN);
  const command = ["rules", "write", path, "--project-id", "app"];
  expect((await inTerminal(laptop, command, { answer: "n" })).screen).toContain("- The day rate is 500.");
  expect([text(path), await laptop.cli("rules", "list")]).toEqual([OWN, []]);
  await inTerminal(laptop, command, { answer: "y" });
  expect(text(path)).toContain("day rate");
});

test.skipIf(ON_WINDOWS)(
  "a file in dotfiles that becomes user-level gets only rules for every project",
  async () => {
    const laptop = await Laptop.named("desk");
    const path = laptop.write("dotfiles/claude.md", "");
    execFileSync("git", ["init", "--quiet"], { cwd: dirname(path), env: laptop.env });
    await laptop.cli("add", "Commit straight to main.", "--project-id", dirname(path));
    await laptop.cli("rules", "write", path);
    expect(text(path)).toContain("Commit straight");

    symlinkSync(path, join(dirname(laptop.write(".claude/settings.json", "{}")), "CLAUDE.md"));
    await laptop.cli("add", "Likes tea.", "--type", "preference");
    await laptop.cli("add", "Bill by the day.", "--scope", "every-project", "--private");
    await laptop.cli("add", "Plan first.", "--scope", "every-project");
    expect(text(path).match(/^- .*/gm)).toEqual(["- Plan first."]);
    expect((await laptop.failure("rules", "write", path, "--project-id", "app")).message).toContain(
      "every project",
    );
  },
);
