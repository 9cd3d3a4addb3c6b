// The Debian package. Tauri's bundler makes one too, but does not ask the programs which libraries
// they need, so that its package installs on systems where they cannot start.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { answerOf, outputOf, ROOT, run, runTool } from "../lib/commands.js";
import { isOlder } from "../lib/toolchains.js";
import { NOTICES, notices } from "./notices.js";
import { filesIn, filledIn, printedBy, programOf, source, Stage, versionOf } from "./staging.js";

/** @typedef {import("./staging.js").Job} Job */

const PROGRAMS = ["vouchsafe", "vouchsafe-desktop"];
const ICON = "src-tauri/icons/icon.svg";
const ICON_SIZES = [16, 24, 32, 48, 64, 128, 256, 512];
const COMPLETIONS = {
  bash: "bash-completion/completions/vouchsafe",
  fish: "fish/vendor_completions.d/vouchsafe.fish",
  zsh: "zsh/vendor-completions/_vouchsafe",
};
const GLIBC_WITH_RELR = "2.36";
/** Debian's tools want an address, and the project has none. */
const MAINTAINER = `${process.env.DEBFULLNAME || "The Vouchsafe contributors"} <${process.env.DEBEMAIL || "contributors@vouchsafe.invalid"}>`;

/**
 * Returns the package's path.
 * @param {Job} job
 */
export function packDeb(job) {
  // To dpkg, it is a tilde that puts 1.0.0-rc.1 before 1.0.0.
  const version = versionOf(job).replace("-", "~");
  const architecture = answerOf(["dpkg", "--print-architecture"]).trim();
  const deb = join(job.into, `vouchsafe_${version}_${architecture}.deb`);
  const dated = releaseDate();

  Stage.during((stage) => {
    for (const name of PROGRAMS) stage.putProgram(`root/usr/bin/${name}`, programOf(job, name));
    const share = (/** @type {string} */ name, /** @type {string | Buffer} */ contents) =>
      stage.put(`root/usr/share/${name}`, name.endsWith(".gz") ? gzipSync(contents, { level: 9 }) : contents);
    const shared = { ...forTheDesktop(stage), ...forTheShell(job), ...documents(version, dated) };
    for (const [name, contents] of Object.entries(shared)) share(name, contents);

    const root = join(stage.folder, "root");
    const { sums, kibibytes } = inventory(root);
    const fields = { version, architecture, kibibytes, maintainer: MAINTAINER, libraries: libraries(stage) };
    stage.put("root/DEBIAN/control", filledIn(source("packaging/control"), fields));
    stage.put("root/DEBIAN/md5sums", sums);
    const compression = job.quick ? ["-Zgzip", "-z1"] : ["-Zxz"];
    const epoch = `SOURCE_DATE_EPOCH=${dated.getTime() / 1000}`;
    run(["env", epoch, "dpkg-deb", "--root-owner-group", ...compression, "--build", root, deb]);
  });
  return deb;
}

/** @param {Stage} stage */
function forTheDesktop(stage) {
  const drawn = join(stage.folder, "icons");
  runTool(["tauri", "icon", ICON, "--output", drawn, "--png", ICON_SIZES.join(",")]);
  const icons = ICON_SIZES.map((side) => `${side}x${side}`).map(
    (size) =>
      /** @type {const} */ ([
        `icons/hicolor/${size}/apps/vouchsafe.png`,
        readFileSync(join(drawn, `${size}.png`)),
      ]),
  );
  return {
    ...Object.fromEntries(icons),
    "icons/hicolor/scalable/apps/vouchsafe.svg": source(ICON),
    // Wayland finds a window's entry by the name of its program.
    "applications/vouchsafe-desktop.desktop": source("packaging/vouchsafe-desktop.desktop"),
  };
}

/** @param {Job} job */
function forTheShell(job) {
  const completions = Object.entries(COMPLETIONS).map(
    ([shell, name]) => /** @type {const} */ ([name, printedBy(job, "completions", shell)]),
  );
  return {
    ...Object.fromEntries(completions),
    "man/man1/vouchsafe.1.gz": printedBy(job, "man"),
    "man/man1/vouchsafe-desktop.1.gz": source("packaging/vouchsafe-desktop.1"),
  };
}

/**
 * The manual keeps its layout and is not compressed, so that its links work.
 * @param {string} version
 * @param {Date} dated
 */
function documents(version, dated) {
  const pages = filesIn(join(ROOT, "docs")).map((name) => `docs/${name}`);
  const manual = ["README.md", "CHANGELOG.md", ...pages].map(
    (name) => /** @type {const} */ ([`doc/vouchsafe/${name}`, readFileSync(join(ROOT, name))]),
  );
  const signature = ` -- ${MAINTAINER}  ${dated.toUTCString().replace("GMT", "+0000")}`;
  return {
    ...Object.fromEntries(manual),
    "doc/vouchsafe/changelog.gz": `vouchsafe (${version}) unstable; urgency=medium\n\n  * Release ${version}.\n\n${signature}\n`,
    "doc/vouchsafe/copyright": source("packaging/copyright") + source("LICENSE-MIT"),
    [`doc/vouchsafe/${NOTICES}.gz`]: notices(),
  };
}

/** That of the last commit, so that the same programs make the same package. */
function releaseDate() {
  const seconds = process.env.SOURCE_DATE_EPOCH || outputOf(["git", "log", "-1", "--format=%ct"]);
  return new Date(1000 * Math.floor(Number(seconds) || Date.now() / 1000));
}

/** @param {string} root */
function inventory(root) {
  let [sums, kibibytes] = ["", 0];
  for (const name of filesIn(root)) {
    const contents = readFileSync(join(root, name));
    sums += `${createHash("md5").update(contents).digest("hex")}  ${name}\n`;
    kibibytes += Math.ceil(contents.length / 1024);
  }
  return { sums, kibibytes };
}

/**
 * The packages of the libraries that the programs link. The tray's is loaded only at run time.
 * @param {Stage} stage
 */
function libraries(stage) {
  // dpkg-shlibdeps works only in what looks like a source package.
  stage.put("debian/control", "Source: vouchsafe\n\nPackage: vouchsafe\nArchitecture: any\n");
  const programs = PROGRAMS.map((name) => `root/usr/bin/${name}`);
  const answer = answerOf(["env", `--chdir=${stage.folder}`, "dpkg-shlibdeps", "-O", ...programs]);
  // Packed relocations need a newer C library than any symbol does, and dpkg looks only at symbols.
  const versions = answerOf(["env", `--chdir=${stage.folder}`, "readelf", "--version-info", ...programs]);
  const forRelocations = (/** @type {string} */ libc, /** @type {string} */ version) =>
    versions.includes("GLIBC_ABI_DT_RELR") && isOlder(version, GLIBC_WITH_RELR)
      ? `libc6 (>= ${GLIBC_WITH_RELR})`
      : libc;
  return answer
    .trim()
    .replace("shlibs:Depends=", "")
    .replace(/libc6 \(>= ([\d.]+)\)/, forRelocations);
}
