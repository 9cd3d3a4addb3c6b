// Runs the CLI on a real pseudo-terminal, through util-linux's `script`.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { onTestFinished } from "vitest";
import { CLI, end, type Laptop } from "../../support/laptop.ts";

const quoted = (word: string) => `'${word.replaceAll("'", "'\\''")}'`;

/** `redirect` is shell text for after the command. `answer` is typed at a question. */
export async function inTerminal(
  laptop: Laptop,
  args: string[],
  { env = {}, redirect = "", answer = "" } = {},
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
    if (/\[(y\/N|r\/k\/C)\] $/.test(screen)) script.stdin.write(`${answer}\n`);
  });
  const [code] = await once(script, "close");
  return { code, screen };
}
