// What programs did to files, from strace's record of their system calls.

import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { ON_LINUX } from "../../support/laptop.ts";

export type Call =
  | { kind: "open"; path: string; flags: string }
  | { kind: "write"; path: string; bytes: Buffer; offset?: number }
  | { kind: "truncate"; path: string; length: number }
  | { kind: "sync" | "remove" | "mkdir"; path: string }
  | { kind: "rename" | "exchange" | "link"; path: string; to: string }
  | { kind: "print"; text: string };

// A question mark stands before those that some processors lack.
const CALLS = `openat,?open,write,pwrite64,ftruncate,fsync,fdatasync,?rename,?renameat,renameat2,linkat,?unlink,unlinkat,?rmdir,?mkdir,mkdirat`;
/** It also waits for whatever the command leaves running. */
const STRACE = ["strace", "--follow-forks", "--seccomp-bpf", "-qq", "--signal=none"];

/** Put before a command, it records nothing, and ends when all that the command started has. */
export const TO_ITS_END = [...STRACE, "--trace=chroot"];
/** Some containers forbid it. */
export const CAN_TRACE = ON_LINUX && spawnSync("strace", [...TO_ITS_END.slice(1), "true"]).status === 0;

/** Put before a command, it adds its calls to `log`. */
export function tracedTo(log: string) {
  return [
    ...STRACE,
    `--trace=${CALLS}`,
    "--successful-only",
    "-y",
    "-xx",
    "-s",
    `${1 << 24}`,
    "-A",
    "-o",
    log,
  ];
}

export function callsIn(log: string): Call[] {
  return log.split("\n").flatMap((line) => callIn(line) ?? []);
}

const bytesOf = (escaped: string) => Buffer.from(escaped.replaceAll("\\x", ""), "hex");

function callIn(line: string): Call | undefined {
  const [, name, list, result] = /^\d+ +(\w+)\((.*)\) += (\d+)/.exec(line) ?? [];
  if (!name || list.includes("(deleted)")) return undefined;
  const words = list.split(", ");
  // A string is in quotes, and a descriptor's path in angle brackets.
  const data = (at: number) => bytesOf(words[at].split(/["<>]/)[1] ?? "");
  const path = (at: number) => data(at).toString();
  const pathFrom = (at: number) => resolve(path(at), path(at + 1));
  switch (name) {
    case "open":
      return { kind: "open", path: path(0), flags: words[1] };
    case "openat":
      return { kind: "open", path: pathFrom(0), flags: words[2] };
    case "write":
    case "pwrite64": {
      const bytes = data(1).subarray(0, Number(result));
      if (words[0].startsWith("1<")) return { kind: "print", text: bytes.toString() };
      return { kind: "write", path: path(0), bytes, offset: name === "write" ? undefined : Number(words[3]) };
    }
    case "ftruncate":
      return { kind: "truncate", path: path(0), length: Number(words[1]) };
    case "fsync":
    case "fdatasync":
      return { kind: "sync", path: path(0) };
    case "rename":
      return { kind: "rename", path: path(0), to: path(1) };
    case "renameat":
    case "renameat2":
      return { kind: list.includes("EXCHANGE") ? "exchange" : "rename", path: pathFrom(0), to: pathFrom(2) };
    case "linkat":
      return { kind: "link", path: pathFrom(0), to: pathFrom(2) };
    case "mkdir":
    case "mkdirat":
      return { kind: "mkdir", path: name === "mkdir" ? path(0) : pathFrom(0) };
    default:
      return { kind: "remove", path: name === "unlinkat" ? pathFrom(0) : path(0) };
  }
}
