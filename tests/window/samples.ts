// Files to import. They are written at run time, so that no agent takes them for this project's rules.

import type { Laptop } from "../support/laptop.ts";

export const RULES = [
  "Run `make migrate` before starting the API server.",
  "Prices are stored as whole cents, never as floating-point numbers.",
  "Every bug fix comes with a test that failed before the fix.",
  "Tests **never** call the real payment provider; use the fake gateway.",
] as const;

export function writeRuleFile(laptop: Laptop) {
  const section = (title: string, rules: string[]) =>
    `## ${title}\n\n${rules.map((rule) => `- ${rule}\n`).join("")}`;
  const text = [
    "# Storefront\n",
    section("Backend", RULES.slice(0, 2)),
    section("Testing", RULES.slice(2)),
  ].join("\n");
  return laptop.write("CLAUDE.md", text);
}

/** A string is written as it is, and an object as JSON. */
export function writeJsonl(laptop: Laptop, rows: (object | string)[]) {
  const lines = rows.map((row) => (typeof row === "string" ? row : JSON.stringify(row)));
  return laptop.write("facts.jsonl", `${lines.join("\n")}\n`);
}

export function shelves(length: number) {
  return Array.from({ length }, (_, shelf) => ({ fact: `Shelf ${shelf} holds cables.` }));
}
