// Runs the CLI on a real pseudo-terminal, through util-linux's `script`.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished } from "vitest";
import { CLI, end, type Laptop } from "../../support/laptop.ts";

const quoted = (word: string) => `'${word.replaceAll("'", "'\\''")}'`;

/** `redirect` is shell text for after the command. `answer` is typed at a question. */
export function inTerminal(laptop: Laptop, args: string[], { env = {}, redirect = "", answer = "" } = {}) {
  return atTerminal(laptop, args, { env, redirect, answer }).ends;
}

/** For a command that asks several things, or waits for another. */
export function atTerminal(
  laptop: Laptop,
  args: string[],
  { env = {}, redirect = "", answer }: { env?: object; redirect?: string; answer?: string } = {},
) {
  const command = `${[CLI, ...args].map(quoted).join(" ")} ${redirect}`;
  const script = spawn("script", ["--quiet", "--return", "--command", command, "/dev/null"], {
    env: { ...laptop.env, ...env },
    cwd: laptop.home,
  });
  onTestFinished(() => end(script, "SIGKILL"));
  let screen = "";
  script.stdout.on("data", (chunk) => {
    screen += chunk;
    if (answer !== undefined && /\[(y\/N|r\/k\/C)\] $/.test(screen)) script.stdin.write(`${answer}\n`);
  });
  async function shows(text: string) {
    await expect.poll(() => screen).toContain(text);
    return screen;
  }
  return {
    shows,
    async answers(question: string, typed: string) {
      await shows(question);
      script.stdin.write(`${typed}\n`);
    },
    ends: once(script, "close").then(([code]) => ({ code, screen })),
  };
}
