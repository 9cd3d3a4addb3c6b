// Stands in for a model's API: it keeps what a client sends, and answers from a script.

import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { DIALECTS, type Reply } from "./dialects.ts";

export const SUMMARY = "So far we have only said hello.";
/** How each client asks for a summary of the conversation. */
const ASKS_FOR_A_SUMMARY =
  /detailed summary of the conversation|CONTEXT CHECKPOINT|state_snapshot|anchored summary/i;
const OFFERS_TOOLS = /"(tools|functionDeclarations)":\[\{/;
const USUAL_TOKENS = 1000;

/** Each as JSON. */
export function turnsOf(request: string) {
  const { messages, input, contents } = JSON.parse(request);
  return (messages ?? input ?? contents).map((turn: unknown) => JSON.stringify(turn)) as string[];
}

export class StandIn {
  /** Each request of the agent's own work, without those for titles, routing and summaries. */
  requests: string[] = [];
  /** The replies to those. After the last comes "Done." */
  script: Reply[] = [];

  static async on(socket: string) {
    const standIn = new StandIn();
    const server = createServer(async (request, response) => {
      const body = await text(request);
      const dialect = DIALECTS.find(([path]) => path.test(request.url ?? ""))?.[1];
      const events = dialect?.({ tokens: USUAL_TOKENS, ...standIn.replyTo(body) });
      if (!events || request.url?.endsWith(":generateContent")) {
        response.setHeader("content-type", "application/json");
        response.end(JSON.stringify(events?.[0] ?? { totalTokens: USUAL_TOKENS, data: [], models: [] }));
        return;
      }
      response.setHeader("content-type", "text/event-stream");
      for (const event of events) {
        response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
      }
      response.end();
    });
    onTestFinished(() => void server.close().closeAllConnections());
    await once(server.listen(socket), "listening");
    return standIn;
  }

  private replyTo(body: string): Reply {
    const sent = JSON.parse(body);
    if (ASKS_FOR_A_SUMMARY.test(turnsOf(body).slice(-2).join())) return { text: SUMMARY };
    // Gemini CLI asks a small model which model should answer.
    if (sent.generationConfig?.responseMimeType === "application/json") {
      return { text: JSON.stringify({ complexity_reasoning: "", complexity_score: 1 }) };
    }
    if (!OFFERS_TOOLS.test(JSON.stringify(sent)) || sent.text?.format) return { text: "A title" };
    this.requests.push(body);
    return this.script.shift() ?? { text: "Done." };
  }
}
