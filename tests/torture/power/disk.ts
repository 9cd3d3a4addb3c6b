// A disk that promises only what POSIX does: a file's bytes are safe once the file is synced, and
// its name once its folder is. It follows recorded calls, and gives what a cut at any of them leaves.

import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import type { Call } from "./trace.ts";

const SECTOR = 512;

type Edit = { at: number; offset: number; bytes: Buffer } | { at: number; length: number };
type File = { kind: "file"; edits: Edit[]; syncs: number[]; size: number; position: number | "end" };
type Naming = { at: number; names: [name: string, entry: Entry | undefined][] };
type Folder = { kind: "folder"; namings: Naming[]; syncs: number[]; entries: Map<string, Entry> };
type Entry = File | Folder;

export interface Cut {
  /** How many calls were made before it. */
  after: number;
  /** What becomes of the writes that were not synced. With dice, some sectors of some survive. */
  unsynced: "lost" | "kept" | (() => number);
  /** The disk takes no notice when these are synced. */
  deafTo?: Entry["kind"];
}

const newFolder = (): Folder => ({ kind: "folder", namings: [], syncs: [], entries: new Map() });

export class Disk {
  private readonly top = newFolder();

  /** `root` must have held only empty `folders` before the calls. */
  constructor(
    private readonly root: string,
    folders: string[],
    calls: Call[],
  ) {
    for (const path of folders) this.name(-1, [path, newFolder()]);
    calls.forEach((call, at) => this.follow(call, at));
  }

  /** Puts in place of the real folder what the cut would have left there. */
  restore(cut: Cut) {
    for (const name of readdirSync(this.root)) rmSync(join(this.root, name), { recursive: true });
    for (const [path, bytes] of this.left(cut)) {
      if (bytes) writeFileSync(path, bytes, { mode: 0o600 });
      else mkdirSync(path, { mode: 0o700 });
    }
  }

  /** Each path with its bytes. A folder has none, and comes before what is in it. */
  *left(cut: Cut, folder = this.top, path = this.root): Generator<[string, Buffer | undefined]> {
    const entries = new Map<string, Entry | undefined>();
    const [safe, unsafe] = divided(folder, folder.namings, cut);
    // File systems keep a folder's changes in order.
    const share = typeof cut.unsynced === "function" ? cut.unsynced() : Number(cut.unsynced === "kept");
    for (const { names } of [...safe, ...unsafe.slice(0, Math.round(share * unsafe.length))]) {
      for (const [name, entry] of names) entries.set(name, entry);
    }
    for (const [name, entry] of entries) {
      if (entry) yield [join(path, name), entry.kind === "file" ? contents(entry, cut) : undefined];
      if (entry?.kind === "folder") yield* this.left(cut, entry, join(path, name));
    }
  }

  private find(path: string) {
    const names = relative(this.root, path).split(sep).filter(Boolean);
    const inside = (entry: Entry | undefined, name: string) =>
      entry?.kind === "folder" ? entry.entries.get(name) : undefined;
    return path.startsWith(this.root) ? names.reduce<Entry | undefined>(inside, this.top) : undefined;
  }

  /** Changes that are in one folder happen together. */
  private name(at: number, ...changes: [path: string, entry: Entry | undefined][]) {
    for (const [path, entry] of changes) {
      const folder = this.find(dirname(path));
      if (folder?.kind !== "folder") continue;
      if (folder.namings.at(-1)?.at !== at) folder.namings.push({ at, names: [] });
      folder.namings.at(-1)?.names.push([basename(path), entry]);
      if (entry) folder.entries.set(basename(path), entry);
      else folder.entries.delete(basename(path));
    }
  }

  private follow(call: Call, at: number) {
    if (call.kind === "print") return;
    if (call.kind === "open" && call.flags.includes("O_CREAT") && !this.find(call.path)) {
      this.name(at, [call.path, { kind: "file", edits: [], syncs: [], size: 0, position: 0 }]);
    }
    const entry = this.find(call.path);
    switch (call.kind) {
      case "sync":
        return void entry?.syncs.push(at);
      case "mkdir":
        return this.name(at, [call.path, newFolder()]);
      case "remove":
        return this.name(at, [call.path, undefined]);
      case "link":
        return this.name(at, [call.to, entry]);
      case "rename":
        return this.name(at, [call.path, undefined], [call.to, entry]);
      case "exchange":
        return this.name(at, [call.path, this.find(call.to)], [call.to, entry]);
    }
    if (entry?.kind !== "file") return;
    if (call.kind === "write") {
      const offset = call.offset ?? (entry.position === "end" ? entry.size : entry.position);
      entry.edits.push({ at, offset, bytes: call.bytes });
      entry.size = Math.max(entry.size, offset + call.bytes.length);
      if (call.offset === undefined && entry.position !== "end") entry.position += call.bytes.length;
    } else if (call.kind === "truncate" || call.flags.includes("O_TRUNC")) {
      entry.size = call.kind === "truncate" ? call.length : 0;
      entry.edits.push({ at, length: entry.size });
    }
    if (call.kind === "open" && !call.flags.includes("O_RDONLY")) {
      entry.position = call.flags.includes("O_APPEND") ? "end" : 0;
    }
  }
}

/** The changes before the cut: those that were synced, and the rest. */
function divided<Change extends { at: number }>(entry: Entry, changes: Change[], cut: Cut) {
  const syncs = entry.kind === cut.deafTo ? [] : entry.syncs;
  const synced = Math.max(0, ...syncs.filter((at) => at < cut.after));
  const made = changes.filter(({ at }) => at < cut.after);
  return [made.filter(({ at }) => at < synced), made.filter(({ at }) => at >= synced)];
}

function contents(file: File, cut: Cut) {
  const [safe, unsafe] = divided(file, file.edits, cut);
  const dice = cut.unsynced;
  const surviving = typeof dice === "function" ? someOf(unsafe, dice) : dice === "kept" ? unsafe : [];
  const edits = [...safe, ...surviving];
  const end = (edit: Edit) => ("bytes" in edit ? edit.offset + edit.bytes.length : edit.length);
  const bytes = Buffer.alloc(edits.reduce((most, edit) => Math.max(most, end(edit)), 0));
  let size = 0;
  for (const edit of edits) {
    if ("bytes" in edit) edit.bytes.copy(bytes, edit.offset);
    else if (edit.length < size) bytes.fill(0, edit.length, size);
    size = "bytes" in edit ? Math.max(size, end(edit)) : edit.length;
  }
  return bytes.subarray(0, size);
}

/** Each survives, is lost, or is torn at the end of a sector. */
function someOf(edits: Edit[], dice: () => number): Edit[] {
  const odds = dice() ** 0.25;
  return edits.flatMap((edit) => {
    if (dice() < odds) return [edit];
    if (!("bytes" in edit) || dice() < 0.5) return [];
    const end = Math.floor((edit.offset + dice() * edit.bytes.length) / SECTOR) * SECTOR;
    return end > edit.offset ? [{ ...edit, bytes: edit.bytes.subarray(0, end - edit.offset) }] : [];
  });
}
