// Past conversations, where and as Claude Code and Codex keep them.

import { randomUUID } from "node:crypto";
import type { Laptop } from "./laptop.ts";

const DAY = 86_400_000;

/** Each turn is a prompt and its reply. */
interface Conversation {
  folder: string;
  daysAgo: number;
  turns: [string, string][];
  id?: string;
}

function write(laptop: Laptop, name: string, daysAgo: number, records: object[]) {
  const start = Date.now() - daysAgo * DAY;
  const dated = (record: object, second: number) => ({
    ...record,
    timestamp: new Date(start + second * 1000),
  });
  return laptop.write(name, records.map((record, at) => `${JSON.stringify(dated(record, at))}\n`).join(""));
}

export function talkToClaudeCode(
  laptop: Laptop,
  { folder, daysAgo, turns, id = randomUUID() }: Conversation,
) {
  const record = (type: string, text: string) => ({
    type,
    uuid: randomUUID(),
    sessionId: id,
    cwd: folder,
    message: { role: type, content: [{ type: "text", text }], stop_reason: "end_turn" },
  });
  const records = turns.flatMap(([prompt, reply]) => [record("user", prompt), record("assistant", reply)]);
  return write(laptop, `.claude/projects/${folder.replace(/\W/g, "-")}/${id}.jsonl`, daysAgo, records);
}

export function talkToCodex(laptop: Laptop, { folder, daysAgo, turns, id = randomUUID() }: Conversation) {
  const event = (payload: object) => ({ type: "event_msg", payload });
  return write(laptop, `.codex/sessions/2025/01/02/rollout-${id}.jsonl`, daysAgo, [
    { type: "session_meta", payload: { id, cwd: folder, source: "cli" } },
    ...turns.flatMap(([message, reply]) => [
      event({ type: "task_started", turn_id: randomUUID() }),
      event({ type: "user_message", message }),
      event({ type: "task_complete", last_agent_message: reply }),
    ]),
  ]);
}
