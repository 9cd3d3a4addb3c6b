// `npm run clients [-- -t NAME]`: installs the newest Claude Code, Codex, Gemini CLI and opencode into
// target/clients, and runs them against a stand-in for their models, with no network but that.
// VOUCHSAFE_CLIENTS names a folder in which npm has installed them already.

import { join } from "node:path";
import { buildUiIfChanged, targetFolder } from "./lib/build.js";
import { run, runTool, stop, succeeds } from "./lib/commands.js";
import { FOR_THE_APP } from "./lib/needs.js";
import { setUp } from "./lib/set-up.js";

const PACKAGES = ["@anthropic-ai/claude-code", "@openai/codex", "@google/gemini-cli", "opencode-ai"];

if (!succeeds(["unshare", "--user", "--map-root-user", "--net", "ip", "link"])) {
  stop("The clients run in network namespaces. That takes Linux, iproute2, and a user who may make them.");
}
setUp(FOR_THE_APP);
// The plugin is packed with the notices of all that is built.
buildUiIfChanged();
if (!process.env.VOUCHSAFE_PROGRAMS) run(["cargo", "build", "--package", "vouchsafe"]);
if (!process.env.VOUCHSAFE_CLIENTS) {
  process.env.VOUCHSAFE_CLIENTS = join(targetFolder(), "clients");
  const newest = PACKAGES.map((name) => `${name}@latest`);
  run(["npm", "install", "--prefix", process.env.VOUCHSAFE_CLIENTS, ...newest]);
}
const config = ["--config", "tests/clients/vitest.config.ts"];
runTool(["vitest", "run", "--reporter=verbose", ...config, ...process.argv.slice(2)]);
