// The real relay server, for the tests. As a dev-dependency, its features would have cargo build
// iroh and all that uses it twice.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { targetFolder } from "./build.js";
import { run } from "./commands.js";

const VERSION = "1.4.1";

export function installRelay() {
  const root = join(targetFolder(), "tools");
  if (existsSync(join(root, "bin", "iroh-relay"))) return;
  const lean = ["--debug", "--config", "profile.dev.debug=false"];
  run([
    "cargo",
    "install",
    `iroh-relay@${VERSION}`,
    "--locked",
    "--features=server",
    ...lean,
    "--root",
    root,
  ]);
}
