// How each real client is pointed at the stand-in, and how its model calls its tools.

import { execFile } from "node:child_process";
import { dirname, join } from "node:path";
import type { Laptop } from "../../support/laptop.ts";
import type { Reply } from "./dialects.ts";
import type { StandIn } from "./stand-in.ts";

const PORT = "8399";
const URL = `http://127.0.0.1:${PORT}`;
const KEY = "not-a-key";
/** The PID namespace ends whatever a client leaves running. */
const OFFLINE = "unshare --user --map-root-user --net --pid --fork --kill-child --mount-proc".split(" ");

export interface Client {
  name: string;
  program: string;
  /** The project's rule file that it loads by itself. */
  ruleFile: string;
  /** What its home folder has before it is connected. */
  files: Record<string, string>;
  env: Record<string, string>;
  args(prompt: string, isResumed: boolean): string[];
  shell(command: string): Reply;
  write(path: string): Reply;
  search(query: string): Reply;
  delegate(task: string): Reply[];
}

const calls = (name: string, args: object | string, namespace?: string): Reply => ({
  call: { name, args, namespace },
});
/** Codex's model writes a script that calls the tools. */
const inScript = (tool: string, args: unknown) =>
  calls("exec", `text(await tools.${tool}(${JSON.stringify(args)}))`);

export const CLAUDE_CODE: Client = {
  name: "claude-code",
  program: "claude",
  ruleFile: "CLAUDE.md",
  files: { ".claude.json": JSON.stringify({ hasCompletedOnboarding: true }) },
  env: { ANTHROPIC_BASE_URL: URL, ANTHROPIC_API_KEY: KEY, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" },
  args: (prompt, isResumed) => [
    ...["-p", prompt, "--permission-mode", "default", "--output-format", "stream-json", "--verbose"],
    ...(isResumed ? ["--continue"] : []),
    ...["--allowedTools", "Bash", "Write"],
  ],
  shell: (command) => calls("Bash", { command }),
  write: (file_path) => calls("Write", { file_path, content: "new" }),
  search: (query) => calls("mcp__vouchsafe__memory_search", { query }),
  delegate: (prompt) => [calls("Agent", { description: "Look", prompt, run_in_background: false })],
};

export const CODEX: Client = {
  name: "codex",
  program: "codex",
  ruleFile: "AGENTS.md",
  files: {
    ".codex/config.toml": `model_provider = "here"
sandbox_mode = "workspace-write"
[model_providers.here]
name = "here"
base_url = "${URL}/v1"
wire_api = "responses"
`,
  },
  env: {},
  // The flag does what a person does once, in /hooks.
  args: (prompt, isResumed) => [
    ...["exec", "--dangerously-bypass-hook-trust"],
    ...(isResumed ? ["resume", "--last", prompt] : [prompt]),
  ],
  shell: (cmd) => inScript("exec_command", { cmd }),
  write: (path) => inScript("apply_patch", `*** Begin Patch\n*** Add File: ${path}\n+new\n*** End Patch`),
  search: (query) => inScript("mcp__vouchsafe__memory_search", { query }),
  delegate: (message) => [
    calls("spawn_agent", { task_name: "look", message }, "collaboration"),
    calls("wait_agent", {}, "collaboration"),
  ],
};

export const GEMINI: Client = {
  name: "gemini",
  program: "gemini",
  ruleFile: "GEMINI.md",
  files: {
    ".gemini/settings.json": JSON.stringify({
      security: { auth: { selectedType: "gemini-api-key" } },
      privacy: { usageStatisticsEnabled: false },
      tools: { allowed: ["run_shell_command", "write_file"] },
    }),
  },
  env: { GOOGLE_GEMINI_BASE_URL: URL, GEMINI_API_KEY: KEY, GEMINI_CLI_TRUST_WORKSPACE: "true" },
  args: (prompt, isResumed) => ["-p", prompt, ...(isResumed ? ["--resume", "latest"] : [])],
  shell: (command) => calls("run_shell_command", { command }),
  write: (file_path) => calls("write_file", { file_path, content: "new" }),
  search: (query) => calls("mcp_vouchsafe_memory_search", { query }),
  delegate: (prompt) => [
    calls("invoke_agent", { agent_name: "generalist", prompt }),
    calls("complete_task", { result: { response: "Looked." } }),
  ],
};

export const OPENCODE: Client = {
  name: "opencode",
  program: "opencode",
  ruleFile: "AGENTS.md",
  files: {
    ".config/opencode/opencode.json": JSON.stringify({
      model: "here/m",
      provider: {
        here: {
          npm: "@ai-sdk/openai-compatible",
          options: { baseURL: `${URL}/v1`, apiKey: KEY },
          models: { m: { limit: { context: 200_000, output: 8000 } } },
        },
      },
    }),
  },
  env: { OPENCODE_DISABLE_MODELS_FETCH: "1", OPENCODE_DISABLE_LSP_DOWNLOAD: "1" },
  args: (prompt, isResumed) => ["run", ...(isResumed ? ["--continue"] : []), prompt],
  shell: (command) => calls("bash", { command, description: "Runs it" }),
  write: (filePath) => calls("write", { filePath, content: "new" }),
  search: (query) => calls("vouchsafe_memory_search", { query }),
  delegate: (prompt) => [calls("task", { description: "Look", prompt, subagent_type: "general" })],
};

export interface Place {
  laptop: Laptop;
  cwd: string;
  standIn: StandIn;
  socket: string;
}

/** Runs a client to its end. Returns what it printed, and the requests that its model got. */
export async function run(client: Client, args: string[], script: Reply[], place: Place) {
  const { laptop, cwd, standIn, socket } = place;
  const installed = process.env.VOUCHSAFE_CLIENTS;
  if (!installed) throw new Error("Run these tests with `npm run clients`.");
  Object.assign(standIn, { script: [...script], requests: [] });
  const [unshare, ...flags] = OFFLINE;
  const offline = [process.execPath, join(import.meta.dirname, "offline.js"), socket, PORT];
  const program = join(installed, "node_modules", ".bin", client.program);
  const PATH = `${dirname(process.execPath)}:/usr/bin:/bin:/usr/sbin`;
  const env = { PATH, HOME: laptop.home, SHELL: "/bin/bash", LANG: "C.UTF-8", ...client.env };
  const options = { cwd, env, timeout: 120_000, killSignal: "SIGKILL" as const };
  const printed = await new Promise<string>((done, fail) => {
    const child = execFile(unshare, [...flags, ...offline, program, ...args], options, (error, out, err) =>
      standIn.requests.length > 0 && !error?.killed ? done(out + err) : fail(error ?? new Error(out + err)),
    );
    child.stdin?.end();
  });
  return { printed, requests: standIn.requests, last: standIn.requests.at(-1) ?? "" };
}
