// `npm run package`: installs what is missing, builds, and leaves in target/package this system's
// installer of the app, and the packages of the command alone. docs/install.md explains the flags.

import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { buildRelease, targetFolder } from "./lib/build.js";
import { announce, stop } from "./lib/commands.js";
import { FOR_PACKAGING } from "./lib/needs.js";
import { setUp } from "./lib/set-up.js";
import { isDebian } from "./lib/system-packages.js";
import { packBundle } from "./package/bundle.js";
import { packDeb } from "./package/deb.js";
import { packWithDist } from "./package/dist.js";
import { packInstaller } from "./package/installer.js";
import { listNpmPackage, packNpm } from "./package/npm.js";
import { releaseOf, setCommandAside } from "./package/release.js";

const FLAGS = ["--no-build", "--app-only", "--commands-only"];
const flags = process.argv.slice(2);
const [noBuild, appOnly, commandsOnly] = FLAGS.map((flag) => flags.includes(flag));
if (flags.some((flag) => !FLAGS.includes(flag)) || (appOnly && commandsOnly)) {
  stop("Usage: npm run package [-- [--no-build] [--app-only | --commands-only]]");
}

setUp(commandsOnly ? [] : FOR_PACKAGING);
if (!noBuild && !commandsOnly) buildRelease();

const [programs, commands, plugin, into] = ["release", "commands", "plugin", "package"].map((name) =>
  join(targetFolder(), name),
);
rmSync(into, { recursive: true, force: true });
mkdirSync(into, { recursive: true });
announce([...(commandsOnly ? [] : packApp()), ...(appOnly ? [] : packCommands())].join("\n"));

function packApp() {
  const job = { programs, into };
  setCommandAside(job, commands);
  if (isDebian()) return [`To install the app and the command:\n  sudo apt install ${packDeb(job)}`];
  if (process.platform !== "linux") return [`To install the app and the command, open ${packInstaller(job)}`];
  return ["A .deb is built only on Debian and its kin. `npm start` opens the app."];
}

function packCommands() {
  const release = releaseOf(commands, into, process.env.GITHUB_REPOSITORY);
  const npmPackage = packNpm(release, plugin);
  const others = [packBundle(release), ...(release.repository ? listNpmPackage(release) : [])];
  return [
    `To install the command alone:\n  npm install --global ${npmPackage}`,
    ["Also made:", plugin, ...others, ...packWithDist(release)].join("\n  "),
  ];
}
