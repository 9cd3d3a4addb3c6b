// What every kind of package is put together with.

import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { executable } from "../lib/build.js";
import { answerOf, ROOT, stop } from "../lib/commands.js";

/**
 * @typedef {object} Job
 * @property {string} programs The folder in which cargo has left the programs.
 * @property {string} into The folder for the package.
 * @property {boolean} [quick] Compresses for speed, not size.
 */

/** A scratch folder that is laid out as the package will be. */
export class Stage {
  /** @param {string} folder */
  constructor(folder) {
    this.folder = folder;
  }

  /**
   * Lends one to `work`. It is removed on leaving, since a step that fails ends the process.
   * @template T
   * @param {(stage: Stage) => T} work
   */
  static during(work) {
    const folder = mkdtempSync(join(tmpdir(), "vouchsafe-package-"));
    const remove = () => rmSync(folder, { recursive: true, force: true });
    process.once("exit", remove);
    try {
      return work(new Stage(folder));
    } finally {
      process.off("exit", remove);
      remove();
    }
  }

  /**
   * Modes are set outright, so that they do not follow the packer's umask.
   * @param {string} name
   * @param {string | Buffer} contents
   */
  put(name, contents, mode = 0o644) {
    const path = join(this.folder, name);
    mkdirSync(dirname(path), { recursive: true });
    for (let folder = dirname(path); folder !== this.folder; folder = dirname(folder))
      chmodSync(folder, 0o755);
    writeFileSync(path, contents);
    chmodSync(path, mode);
    return path;
  }

  /**
   * @param {string} name
   * @param {string} program
   */
  putProgram(name, program) {
    return this.put(name, readFileSync(program), 0o755);
  }

  /**
   * @param {string} name
   * @param {string} file
   */
  copy(name, file) {
    return this.put(name, readFileSync(file));
  }

  /**
   * @param {string} name
   * @param {object} value
   */
  putJson(name, value) {
    return this.put(name, `${JSON.stringify(value, undefined, 2)}\n`);
  }
}

/**
 * @param {Job} job
 * @param {string} name
 */
export function programOf({ programs }, name) {
  const path = join(programs, executable(name));
  if (!existsSync(path)) stop(`${path} has not been built. Run \`npm run package\` without flags.`);
  return path;
}

/**
 * What the built command prints, which is how its version, completions and man page are had.
 * @param {Job} job
 * @param {string[]} args
 */
export function printedBy(job, ...args) {
  return answerOf([programOf(job, "vouchsafe"), ...args]);
}

/** @param {Job} job */
export function versionOf(job) {
  return printedBy(job, "--version").trim().split(" ")[1];
}

/** @param {string} name A file of the repository. */
export function source(name) {
  return readFileSync(join(ROOT, name), "utf8");
}

/**
 * Every file below a folder, by its path from there.
 * @param {string} folder
 */
export function filesIn(folder) {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return names.filter((name) => statSync(join(folder, name)).isFile()).sort();
}

/**
 * @param {string} template
 * @param {Record<string, string | number>} fields
 */
export function filledIn(template, fields) {
  return template.replace(/\$\{(\w+)\}/g, (_, /** @type {string} */ name) => String(fields[name]));
}
