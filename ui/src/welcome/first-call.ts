import { call } from "../lib/api.ts";
import type { ActivityRow } from "../lib/bindings.ts";

/** Enough to find a fact by, and short enough to type. */
const WORDS_TO_SEARCH = 8;

export interface FirstCall {
  agent: string;
  kind: "given" | "empty" | "proposed" | "repeated" | "recorded" | "paused" | "refused";
  fact?: string;
}

function firstCallOf({ agent_id: agent, kind, error_code, paused, memories }: ActivityRow): FirstCall {
  if (error_code) return { agent, kind: paused ? "paused" : "refused" };
  const [first] = memories;
  if (kind === "proposed") return { agent, kind: first?.is_episode ? "recorded" : kind, fact: first?.fact };
  if (kind === "repeated" || kind === "updated") return { agent, kind: "repeated", fact: first?.fact };
  const fact = memories.find(({ is_episode }) => !is_episode)?.fact;
  return { agent, kind: fact === undefined ? "empty" : "given", fact };
}

/** The latest call in which an agent got or proposed a fact, or else its latest of any kind. */
export async function loadFirstCall(): Promise<FirstCall | undefined> {
  const { items } = await call("activity", { listing: { limit: 50 } });
  // The Test button asks for the status too, so that proves nothing of the tool itself.
  const calls = items.filter(({ kind }) => kind !== "asked_status").map(firstCallOf);
  return calls.find(({ kind }) => kind === "given" || kind === "proposed") ?? calls[0];
}

/** Words that find a fact wherever the agent works. Null, while there is no such fact. */
export async function loadWordsToSearch(): Promise<string | null> {
  const { items } = await call("list", { listing: { state: "current", scope: "GLOBAL_USER", limit: 1 } });
  const words = items.at(0)?.fact.split(/\s+/).slice(0, WORDS_TO_SEARCH);
  return words?.join(" ").replace(/\p{P}+$/u, "") ?? null;
}
