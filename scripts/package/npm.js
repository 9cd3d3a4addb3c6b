// The npm package, which is also the Claude Code plugin, and the listings that lead to it. The npm
// package that dist makes would download the command when it is installed.

import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { ROOT, run } from "../lib/commands.js";
import { ABOUT, carryCommands, homepageOf } from "./release.js";
import { filesIn, source, Stage } from "./staging.js";

/** @typedef {import("./release.js").Release} Release */

/** On npm, `vouchsafe` is another project's. */
const PACKAGE = "vouchsafe-memory";
const SERVER_SCHEMA = "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json";

/**
 * Returns the package's path. Its contents stay in `folder`, which Claude Code takes as a marketplace.
 * @param {Release} release
 * @param {string} folder
 */
export function packNpm(release, folder) {
  const { commands, version, into } = release;
  const homepage = homepageOf(release);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const stage = new Stage(folder);
  carryCommands(release, stage);
  for (const name of filesIn(join(ROOT, "packaging/plugin")))
    stage.put(name, source(`packaging/plugin/${name}`));
  stage.putJson(".claude-plugin/plugin.json", { name: "vouchsafe", version, ...ABOUT, homepage });
  stage.putJson(".claude-plugin/marketplace.json", marketplace("./"));
  stage.put("README.md", source("packaging/npm/README.md"));
  stage.put("vouchsafe.js", source("packaging/npm/vouchsafe.js"), 0o755);
  stage.putJson("package.json", {
    name: PACKAGE,
    version,
    ...ABOUT,
    homepage,
    repository: homepage && { type: "git", url: `git+${homepage}.git` },
    mcpName: serverName(release),
    type: "module",
    bin: { vouchsafe: "vouchsafe.js" },
    engines: { node: ">=18" },
    os: [...new Set(commands.map(({ platform }) => platform))],
    // Yarn would otherwise keep it zipped, where no program can start.
    preferUnplugged: true,
  });
  run(["npm", "pack", folder, "--pack-destination", into, "--loglevel=warn"]);
  return join(into, `${PACKAGE}-${version}.tgz`);
}

/**
 * For Claude Code and the MCP registry, once the package is published. Returns their paths.
 * @param {Release} release
 */
export function listNpmPackage(release) {
  const { version, into } = release;
  const stage = new Stage(into);
  const server = {
    $schema: SERVER_SCHEMA,
    name: serverName(release),
    title: "Vouchsafe",
    description: ABOUT.description,
    version,
    repository: { url: homepageOf(release), source: "github" },
    packages: [
      {
        registryType: "npm",
        identifier: PACKAGE,
        version,
        transport: { type: "stdio" },
        packageArguments: [{ type: "positional", value: "mcp" }],
      },
    ],
  };
  return [
    stage.putJson("marketplace.json", marketplace({ source: "npm", package: PACKAGE, version })),
    stage.putJson("server.json", server),
  ];
}

/** @param {string | object} source */
function marketplace(source) {
  const { description, author: owner } = ABOUT;
  return { name: "vouchsafe", description, owner, plugins: [{ name: "vouchsafe", description, source }] };
}

/**
 * The registry lists a package only if that names the server too.
 * @param {Release} release
 */
function serverName({ repository }) {
  return repository ? `io.github.${repository.split("/")[0]}/vouchsafe` : undefined;
}
