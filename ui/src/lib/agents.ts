import type { AgentId, ClientId } from "./bindings.ts";
import { wordsOf } from "./i18n.svelte.ts";

const TOOLS: Record<ClientId, string> = {
  "claude-code": "Claude Code",
  "claude-desktop": "Claude Desktop",
  cursor: "Cursor",
  vscode: "VS Code",
  codex: "Codex",
  gemini: "Gemini CLI",
  windsurf: "Windsurf",
  zed: "Zed",
  opencode: "opencode",
  cline: "Cline",
};

/** The sites whose exports are read, and the parts of Vouchsafe that propose facts. */
const OURS: Partial<Record<AgentId, string>> = wordsOf({
  chatgpt: { en: "ChatGPT", ar: "ChatGPT", fa: "ChatGPT" },
  "claude-ai": { en: "Claude", ar: "Claude", fa: "Claude" },
  consolidation: { en: "Your journal", ar: "يومياتك", fa: "روزنگار شما" },
  "markdown-mirror": { en: "Markdown mirror", ar: "مرآة Markdown", fa: "آینهٔ Markdown" },
});

export function isTool(agent: AgentId): agent is ClientId {
  return Object.hasOwn(TOOLS, agent);
}

/** A connected tool's agent goes by the tool's name, and any other by its id. */
export function agentName(agent: AgentId) {
  if (isTool(agent)) return TOOLS[agent];
  return (Object.hasOwn(OURS, agent) ? OURS[agent] : undefined) ?? agent;
}
