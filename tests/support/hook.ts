// Calls the hook as Claude Code does.

import { expect } from "vitest";
import type { Laptop } from "./laptop.ts";

interface Answer {
  additionalContext?: string;
  permissionDecision?: string;
  permissionDecisionReason?: string;
}

export class Conversation {
  constructor(
    private readonly laptop: Laptop,
    private readonly id: string,
    private readonly cwd = laptop.home,
  ) {}

  start() {
    return this.send("SessionStart", { source: "startup" });
  }

  prompt(prompt: string) {
    return this.send("UserPromptSubmit", { prompt });
  }

  run(command: string) {
    return this.send("PreToolUse", { tool_name: "Bash", tool_input: { command } });
  }

  edit(file_path: string) {
    return this.send("PreToolUse", { tool_name: "Edit", tool_input: { file_path } });
  }

  private async send(hook_event_name: string, fields: object): Promise<Answer> {
    const input = JSON.stringify({ hook_event_name, session_id: this.id, cwd: this.cwd, ...fields });
    const { code, stdout } = await this.laptop.runWithInput(input, "hook", "claude-code");
    expect(code).toBe(0);
    return (JSON.parse(stdout || "{}") as { hookSpecificOutput?: Answer }).hookSpecificOutput ?? {};
  }
}
