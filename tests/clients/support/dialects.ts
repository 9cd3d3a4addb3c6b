// A model's reply, as each of the four APIs streams it.

import { randomUUID } from "node:crypto";

export interface Reply {
  text?: string;
  call?: { name: string; namespace?: string; args: object | string };
  /** How large the model says that the conversation is. */
  tokens?: number;
}

type Event = Record<string, unknown>;

function anthropic({ text, call, tokens }: Reply): Event[] {
  const usage = { input_tokens: tokens, output_tokens: 1 };
  const [content_block, delta] = call
    ? [
        { type: "tool_use", id: `toolu_${randomUUID()}`, name: call.name, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(call.args) },
      ]
    : [
        { type: "text", text: "" },
        { type: "text_delta", text },
      ];
  return [
    {
      type: "message_start",
      message: { id: randomUUID(), role: "assistant", model: "m", content: [], usage },
    },
    { type: "content_block_start", index: 0, content_block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ];
}

function responses({ text, call, tokens }: Reply): Event[] {
  const id = randomUUID();
  const named = { call_id: id, name: call?.name, namespace: call?.namespace };
  const item = !call
    ? { type: "message", role: "assistant", content: [{ type: "output_text", text }] }
    : typeof call.args === "string"
      ? { type: "custom_tool_call", ...named, input: call.args }
      : { type: "function_call", ...named, arguments: JSON.stringify(call.args) };
  const usage = { input_tokens: tokens, output_tokens: 0, total_tokens: tokens };
  return [
    { type: "response.output_item.done", item },
    { type: "response.completed", response: { id, usage } },
  ];
}

function chat({ text, call, tokens }: Reply): Event[] {
  const called = call && { name: call.name, arguments: JSON.stringify(call.args) };
  const delta = called
    ? { tool_calls: [{ index: 0, id: randomUUID(), type: "function", function: called }] }
    : { content: text };
  const choice = { index: 0, delta, finish_reason: call ? "tool_calls" : "stop" };
  return [{ choices: [choice], usage: { prompt_tokens: tokens, completion_tokens: 1 } }];
}

function gemini({ text, call, tokens }: Reply): Event[] {
  const content = { role: "model", parts: [call ? { functionCall: call } : { text }] };
  return [{ candidates: [{ content, finishReason: "STOP" }], usageMetadata: { promptTokenCount: tokens } }];
}

/** By what the request's path has in it. */
export const DIALECTS: [RegExp, (reply: Reply) => Event[]][] = [
  [/\/messages(\?|$)/, anthropic],
  [/\/responses$/, responses],
  [/\/chat\/completions$/, chat],
  [/generateContent/i, gemini],
];
