import { Agent } from "../../support/agent.ts";
import { Laptop } from "../../support/laptop.ts";

export const APP = "example.org/team/app";
export const SITE = "example.org/team/site";
export const UNKNOWN_ID = "3f2b8c1e-5a4d-4e6f-9b7a-0c1d2e3f4a5b";
export const HISTORY = { retrieval_mode: "REVIEW_HISTORY" };

/** A new vault, and the agent "coder" connected to it. */
export async function scene(level = "delegated-candidate", ...flags: string[]) {
  const laptop = await Laptop.named("desk");
  return { laptop, agent: await Agent.granted(laptop, "coder", level, { flags }) };
}

/** Makes many facts Current at once. */
export function addAll(laptop: Laptop, rows: (string | object)[]) {
  const lines = rows.map((row) => JSON.stringify(typeof row === "string" ? { fact: row } : row));
  return laptop.cli("import", "--approve", laptop.write("facts.jsonl", lines.join("\n")));
}

export function numbered(count: number, words: string) {
  return Array.from({ length: count }, (_, index) => `${words} ${index}`);
}

/** The arguments of a `memory_update` on the revision that `record` shows. */
export function update(mode: string, record: Record<string, unknown>, more = {}) {
  const { memory_id, revision, record_id } = record;
  return { mode, memory_id, expected_revision: revision, expected_record_id: record_id, ...more };
}
