// The help, the man page, the completions and docs/cli.md, each held to the commands that exist.

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { CLI, DESKTOP, Laptop, ON_LINUX } from "../support/laptop.ts";

type Entry = { name: string; help: string };
type Command = { path: string; commands: Entry[]; values: Entry[]; flags: Entry[] };

const SHARED_FLAGS = ["--home", "--json", "--help", "--version"];
const read = (name: string) => readFileSync(new URL(`../../${name}`, import.meta.url), "utf8");

/** What a section of `-h` lists. An entry's help is beside it or on the next line. */
function listedUnder(heading: string, help: string): Entry[] {
  const section = new RegExp(`^${heading}:\n((?: .*\n)+)`, "m").exec(help)?.[1] ?? "";
  const lines = section.replace(/\n {10}/g, "  ").matchAll(/^ +(?:-\w, )?(\S+)(?: \S+)?(?: {2,}(.*))?$/gm);
  return [...lines].map(([, name, help = ""]) => ({ name, help }));
}

function commandsFrom(path: string): Command[] {
  const help = execFileSync(CLI, [...path.split(" ").filter(Boolean), "-h"], { encoding: "utf8" });
  const commands = listedUnder("Commands", help).filter(({ name }) => name !== "help");
  const flags = listedUnder("Options", help).filter(({ name }) => !SHARED_FLAGS.includes(name));
  return [
    { path, commands, flags, values: listedUnder("Arguments", help) },
    ...commands.flatMap(({ name }) => commandsFrom(`${path} ${name}`.trim())),
  ];
}

const COMMANDS = commandsFrom("").slice(1);
/** Those that do something themselves. */
const LEAVES = COMMANDS.filter(({ commands }) => commands.length === 0);

test("every command, argument and flag says what it is for", () => {
  expect(COMMANDS.find(({ path }) => path === "agents grant")).toMatchObject({
    values: [{ name: "<NAME>" }, { name: "<LEVEL>" }],
    flags: expect.arrayContaining([{ name: "--no-journal", help: "Close the journal to it again" }]),
  });
  const unexplained = COMMANDS.flatMap(({ path, commands, values, flags }) =>
    [...commands, ...values, ...flags]
      .filter(({ help }) => /^(\[|$)/.test(help))
      .map(({ name }) => `${path} ${name}`),
  );
  expect(unexplained).toEqual([]);
});

test("docs/cli.md shows every command with its flags, and no others", () => {
  const rows = read("docs/cli.md").matchAll(/^\| (`.*?`) \|/gm);
  const usages = [...rows].flatMap(([, cell]) => [...cell.matchAll(/`(.*?)`/g)].map(([, usage]) => usage));
  const shown = new Map<string, string[]>();
  for (const usage of usages) {
    const path = /^[a-z-]+( [a-z][a-z-]*(?= |$))*/.exec(usage)?.[0] ?? usage;
    shown.set(path, [...new Set([...(shown.get(path) ?? []), ...(usage.match(/--[a-z-]+/g) ?? [])])].sort());
  }
  const expected = COMMANDS.filter((command) => LEAVES.includes(command) || shown.has(command.path));
  expect(Object.fromEntries(shown)).toEqual(
    Object.fromEntries(expected.map(({ path, flags }) => [path, flags.map(({ name }) => name).sort()])),
  );
});

test.each([
  ["completions bash", "script"],
  ["completions PowerShell", "script"],
  ["man", "roff"],
])("`%s` needs no terminal and makes no vault", async (line, key) => {
  const laptop = await Laptop.bare();
  const { code, stdout } = await laptop.run(...line.split(" "));
  expect([code, stdout]).toEqual([0, expect.stringContaining("reverify")]);
  expect((await laptop.cli(...line.split(" ")))[key].trim()).toBe(stdout.trim());
  expect(existsSync(laptop.vault)).toBe(false);
});

describe.runIf(ON_LINUX)("with the system's own programs", () => {
  /** Runs a line with the command as `$V`. */
  async function inShell(shell: string, line: string) {
    const { env, home } = await Laptop.bare();
    return spawnSync(shell, ["-c", line], { env: { ...env, V: CLI }, cwd: home, encoding: "utf8" });
  }

  function typeset(roff: string) {
    const flags = ["-man", "-Tascii", "-ww", "-rLL=400n", "-P-cbou"];
    const { stdout, stderr } = spawnSync("groff", flags, { input: roff, encoding: "utf8" });
    expect(stderr).toBe("");
    return stdout;
  }

  test("the man page has every command with its flags", () => {
    const page = typeset(execFileSync(CLI, ["man"], { encoding: "utf8" }));
    const entries = page
      .slice(page.indexOf("\nCOMMANDS"), page.indexOf("\nEXIT STATUS"))
      .split(/^ {5,7}vouchsafe /m);
    const found = entries.slice(1).map((entry) => ({
      path: /^[a-z-]+( [a-z][a-z-]*)*/.exec(entry)?.[0],
      flags: [...entry.matchAll(/^ {10,14}(--[a-z-]+)/gm)].map(([, name]) => name).sort(),
    }));
    expect(found).toEqual(
      COMMANDS.map(({ path, flags }) => ({ path, flags: flags.map(({ name }) => name).sort() })),
    );
  });

  test("the app's man page has each of its flags", () => {
    const flags = listedUnder("Options", execFileSync(DESKTOP, ["-h"], { encoding: "utf8" }));
    const inThePage = typeset(read("packaging/vouchsafe-desktop.1")).match(/--[a-z-]+/g);
    expect(inThePage).toEqual(flags.map(({ name }) => name));
  });

  test("bash completes a value of a command within a command", async () => {
    const line = `eval "$("$V" completions bash)"; COMP_WORDS=(vouchsafe journal add --outcome f); COMP_CWORD=4
      _vouchsafe vouchsafe f --outcome; echo "\${COMPREPLY[@]}"`;
    expect(await inShell("bash", line)).toMatchObject({ stdout: "failed\n", stderr: "" });
  });

  test("fish completes a flag, with its help", async () => {
    const line = `$V completions fish | source; function vouchsafe; end; complete -C "vouchsafe connect --hoo"`;
    expect((await inShell("fish", line)).stdout).toMatch(/^--hooks\tInstall its hooks/);
  });

  test("zsh takes its script", async () => {
    const line = `autoload compinit; compinit -u -D; eval "$("$V" completions zsh)"; echo $_comps[vouchsafe]`;
    expect(await inShell("zsh", line)).toMatchObject({ stdout: "_vouchsafe\n", stderr: "" });
  });

  test("a reader that leaves early is no failure", async () => {
    expect(await inShell("bash", `set -o pipefail; "$V" completions bash | true`)).toMatchObject({
      status: 0,
      stderr: "",
    });
  });
});
