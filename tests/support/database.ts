// A vault's database as another program sees it, through SQLite's own shell and as plain bytes.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { end, type Laptop } from "./laptop.ts";
import { seeded } from "./random.ts";

export class Database {
  readonly path: string;

  constructor(laptop: Laptop, name = "vault.db") {
    this.path = join(laptop.vault, name);
  }

  /** The lines that `sql` prints. */
  run(sql: string) {
    const options = { encoding: "utf8", maxBuffer: 1 << 28 } as const;
    const output = execFileSync("sqlite3", ["-bail", "-cmd", ".timeout 30000", this.path, sql], options);
    return output.split(/\r?\n/).filter(Boolean);
  }

  /** Takes the write lock, and gives the way to let go of it. */
  async hold() {
    const holder = spawn("sqlite3", ["-bail", "-cmd", ".timeout 30000", this.path]);
    const release = () => end(holder, "SIGKILL");
    onTestFinished(release);
    holder.stdin.write("BEGIN IMMEDIATE; SELECT 1;\n");
    await once(holder.stdout, "data");
    return release;
  }

  integrity() {
    return this.run("PRAGMA integrity_check").join("\n");
  }

  /** The id and digest of each document: equal in two vaults that have converged. */
  inventory() {
    return this.run("SELECT hex(id), hex(digest) FROM documents ORDER BY id");
  }

  /** The numbers of the pages that meet a condition on SQLite's `dbstat` table. */
  pages(condition: string) {
    return this.run(`SELECT pageno FROM dbstat WHERE ${condition} ORDER BY path`).map(Number);
  }

  /** Fills pages with noise, apart from each one's first `spared` bytes. Nothing may have it open. */
  garble(pages: number[], spared = 0) {
    if (pages.length === 0) throw new Error("There is no page to garble.");
    const [bytes, random] = [this.bytes(), seeded(pages[0])];
    const size = bytes.readUInt16BE(16);
    for (const page of pages) {
      for (let at = (page - 1) * size + spared; at < page * size; at++) bytes[at] = random() * 256;
    }
    writeFileSync(this.path, bytes);
  }

  bytes() {
    return readFileSync(this.path);
  }
}
