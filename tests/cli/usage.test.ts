import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { UNKNOWN_ID } from "../bridge/support/scene.ts";
import { Laptop, ON_LINUX, ON_WINDOWS } from "../support/laptop.ts";

test("--json works anywhere on the line", async () => {
  const laptop = await Laptop.named("desk");
  for (const line of ["--json agents list", "agents --json list", "agents list --json"]) {
    expect(await laptop.run(...line.split(" "))).toEqual({ code: 0, stdout: "[]\n", stderr: "" });
  }
});

test("a failure exits 1, on stderr for a person and on stdout as JSON", async () => {
  const laptop = await Laptop.named("desk");
  const { error_code, message, ...rest } = await laptop.failure("show", UNKNOWN_ID);
  expect([error_code, rest]).toEqual(["NOT_FOUND", {}]);
  expect(await laptop.run("show", UNKNOWN_ID)).toEqual({
    code: 1,
    stdout: "",
    stderr: `Error: ${message}\n`,
  });
});

test.each([
  "frobnicate",
  "add",
  "list --state maybe",
  "search tea --top-k 0",
  "agents grant coder admin",
  "resolve 1234",
  "import",
  "mcp --write-profile root",
  "init --keystore cloud",
])("`%s` is a usage error, which exits 2 and makes no vault", async (line) => {
  const laptop = await Laptop.bare();
  expect(await laptop.run(...line.split(" "))).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining("--help"),
  });
  expect(existsSync(laptop.vault)).toBe(false);
});

test("--help and --version need no vault", async () => {
  const laptop = await Laptop.bare();
  expect(await laptop.run("--help")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("mark-stale"),
  });
  expect(await laptop.run("--version")).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^vouchsafe \d/),
  });
  expect(existsSync(laptop.vault)).toBe(false);
});

test("a fact may begin with a dash, but a mistyped flag is not taken for one", async () => {
  const laptop = await Laptop.named("desk");
  expect((await laptop.cli("add", "--", "--frozen-lockfile is required")).fact).toBe(
    "--frozen-lockfile is required",
  );
  expect((await laptop.run("add", "--subjet")).code).toBe(2);
});

describe("the vault's folder", () => {
  test("is --home rather than VOUCHSAFE_HOME, and may be relative", async () => {
    const laptop = await Laptop.named("desk");
    await laptop.cli("add", "Likes tea");
    expect((await laptop.cli("init", "--allow-scripts", "--home", "other vault")).home).toBe(
      join(laptop.home, "other vault"),
    );
    expect(await laptop.cli("--home", "other vault", "list")).toEqual([]);
  });

  test.runIf(ON_LINUX).each([undefined, ""])(
    "is in the user's data folder if VOUCHSAFE_HOME is %j",
    async (value) => {
      const laptop = await Laptop.bare();
      Object.assign(laptop.env, { VOUCHSAFE_HOME: value });
      expect((await laptop.cli("init")).home).toBe(join(laptop.home, ".local/share/vouchsafe"));
    },
  );

  test.skipIf(ON_WINDOWS)(
    "may begin with ~, which no shell expands in a client's configuration",
    async () => {
      const laptop = await Laptop.bare();
      expect((await laptop.cli("init", "--home", "~/memory")).home).toBe(join(laptop.home, "memory"));
    },
  );
});
