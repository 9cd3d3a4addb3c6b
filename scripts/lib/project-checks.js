// Checks what surrounds the code: its dependencies' licences and sources, and the workflows.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { announce, ROOT, run } from "./commands.js";
import { has, installCheckers } from "./tools.js";

const WORKFLOWS = ".github/workflows";

/** Returns what had to be left unchecked, in words. */
export function checkProject() {
  installCheckers();
  run(["cargo-deny", "--workspace", "--locked", "check", "licenses", "bans", "sources"]);
  if (has("actionlint")) {
    run(["actionlint", ...readdirSync(join(ROOT, WORKFLOWS)).map((name) => `${WORKFLOWS}/${name}`)]);
    if (has("shellcheck")) run(["shellcheck", "packaging/launcher.sh"]);
    return [];
  }
  const skipped = `SKIPPED: ${WORKFLOWS} was not checked. Put actionlint, or micromamba, on the PATH.`;
  announce(skipped);
  return [skipped];
}
