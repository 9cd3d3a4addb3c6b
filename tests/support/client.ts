// A stand-in for an AI tool's command, which answers a batch as it is told to.

import { chmodSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Laptop } from "./laptop.ts";

const SCRIPT = `#!/bin/sh
cd "$(dirname "$0")"
cat > asked.part && mv asked.part asked
[ -e answer ] || exec sleep 600
cat answer
`;

/** Installs it as `claude` in the laptop's home folder. Without an answer it hangs. */
export function fakeClient(laptop: Laptop, answer?: object) {
  const file = (name: string) => join(laptop.home, ".local/bin", name);
  laptop.write(".local/bin/claude", SCRIPT);
  chmodSync(file("claude"), 0o755);
  // Ahead of any real one.
  laptop.env.PATH = `${file("")}:${laptop.env.PATH}`;
  const client = {
    answerWith(next?: object) {
      if (next) laptop.write(".local/bin/answer", JSON.stringify(next));
      else rmSync(file("answer"), { force: true });
    },
    /** The last batch that it was given. */
    asked: () => (existsSync(file("asked")) ? readFileSync(file("asked"), "utf8") : undefined),
  };
  client.answerWith(answer);
  return client;
}
