// Labelled sets, which the caller supplies.

import { readFileSync } from "node:fs";
import { parseJson } from "../../scripts/lib/json.js";

/** Embedding every set takes minutes. */
export const WITH_MODEL = process.env.MODEL !== "none";

/** @param {string} file */
export function rowsOf(file) {
  const lines = readFileSync(file, "utf8").split("\n");
  return lines.filter((line) => line.trim()).map((line) => parseJson(line));
}

/** @param {number[]} values */
export function mean(values) {
  return values.length > 0 ? values.reduce((sum, value) => sum + value) / values.length : undefined;
}
