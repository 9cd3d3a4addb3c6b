import { call } from "../lib/api.ts";
import type { ActivityRow } from "../lib/bindings.ts";

export interface FirstCall {
  agent: string;
  kind: "read" | "proposed" | "repeated" | "recorded" | "paused" | "refused";
  fact?: string;
}

function kindOf({ kind, error_code, paused, memories }: ActivityRow): FirstCall["kind"] {
  if (error_code) return paused ? "paused" : "refused";
  if (kind === "proposed" && memories[0]?.is_episode) return "recorded";
  return kind === "proposed" || kind === "repeated" ? kind : "read";
}

/** The call that best shows an agent at work: its proposal if it made one, or else its latest. */
export async function loadFirstCall(): Promise<FirstCall | undefined> {
  const { items } = await call("activity", { listing: { limit: 50 } });
  // The Test button asks for the status too, so that proves nothing of the tool itself.
  const calls = items.filter(({ kind }) => kind !== "asked_status");
  const shown = calls.find((row) => kindOf(row) === "proposed") ?? calls[0];
  if (!shown) return undefined;
  const kind = kindOf(shown);
  return { agent: shown.agent_id, kind, fact: kind === "read" ? undefined : shown.memories[0]?.fact };
}
