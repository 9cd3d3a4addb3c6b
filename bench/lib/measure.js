// Takes samples, and sums them up.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { text } from "node:stream/consumers";

export const SAMPLE_MILLISECONDS = 50;

/**
 * @template T
 * @param {() => Promise<T>} work
 */
export async function timed(work) {
  const started = performance.now();
  const value = await work();
  return { value, milliseconds: performance.now() - started };
}

/**
 * Gives each contender one turn a round, with a different one first each time, so that a busy
 * moment falls on all alike. Returns each one's samples, without those of the warm-up.
 * @template T
 * @param {{ warmUp: number, measured: number }} rounds
 * @param {((round: number) => Promise<T>)[]} contenders
 */
export async function interleave({ warmUp, measured }, contenders) {
  const samples = contenders.map(() => /** @type {T[]} */ ([]));
  for (let round = 0; round < warmUp + measured; round++) {
    for (let turn = 0; turn < contenders.length; turn++) {
      const index = (round + turn) % contenders.length;
      const sample = await contenders[index](round);
      if (round >= warmUp) samples[index].push(sample);
    }
  }
  return samples;
}

/**
 * By nearest rank.
 * @param {number[]} samples
 * @param {number} percent
 */
export function percentile(samples, percent) {
  return samples.toSorted((a, b) => a - b)[Math.ceil((samples.length * percent) / 100) - 1];
}

/** @param {number} pid */
export function residentMegabytes(pid) {
  if (process.platform === "linux") {
    return (Number(/^VmRSS:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) * 1024) / 1e6;
  }
  if (process.platform === "win32") {
    const command = `(Get-Process -Id ${pid}).WorkingSet64`;
    return Number(execFileSync("powershell", ["-NoProfile", "-Command", command])) / 1e6;
  }
  return (Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)])) * 1024) / 1e6;
}

/**
 * Runs a program to its end, and gives what it printed, its time and its peak memory.
 * @param {string} program
 * @param {string[]} args
 */
export async function measured(program, args) {
  const child = spawn(program, args);
  let megabytes = 0;
  const sampler = setInterval(() => {
    try {
      megabytes = Math.max(megabytes, residentMegabytes(Number(child.pid)) || 0);
    } catch {
      // It has just ended.
    }
  }, SAMPLE_MILLISECONDS);
  const { value, milliseconds } = await timed(() => Promise.all([text(child.stdout), once(child, "exit")]));
  clearInterval(sampler);
  return { output: value[0], seconds: milliseconds / 1000, megabytes };
}
