// Written by Vouchsafe. `vouchsafe disconnect opencode` removes it.
//
// opencode has no hooks, so this tells `vouchsafe hook` of the events that other clients report,
// and puts its answers before the model.

import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";

const COMMAND = ["vouchsafe", "hook", "opencode"];
const PATIENCE_MS = 10_000;
const TOOLS = new Set(["bash", "shell", "read", "edit", "multiedit", "write", "apply_patch", "patch"]);

/** Empty if anything goes wrong, as where the program is not installed. */
function run(input) {
  return new Promise((resolve) => {
    const options = { stdio: ["pipe", "pipe", "ignore"], timeout: PATIENCE_MS, windowsHide: true };
    const child = spawn(COMMAND[0], COMMAND.slice(1), options);
    const chunks = [];
    child.on("error", () => resolve(""));
    child.on("close", () => resolve(Buffer.concat(chunks).toString()));
    child.stdout.on("data", (chunk) => chunks.push(chunk));
    child.stdin.on("error", () => {});
    child.stdin.end(JSON.stringify(input));
  })
    .then((output) => JSON.parse(output))
    .catch(() => ({}));
}

/** A part that the model reads and the user does not. Parts are ordered by id, and it comes last. */
function partOf(message, text) {
  const id = `prt_ffffffffffff${randomBytes(7).toString("hex")}`;
  return { id, sessionID: message.sessionID, messageID: message.id, type: "text", synthetic: true, text };
}

/** `opencode run` denies its session the tool that asks the user, which a server that it attaches to sees too. */
function isUnattended(session) {
  const deniesQuestions = (rule) => rule.permission === "question" && rule.action === "deny";
  return process.argv[2] === "run" || Boolean(session?.permission?.some?.(deniesQuestions));
}

export const Vouchsafe = async ({ client, directory }) => {
  if (process.env.VOUCHSAFE_NO_HOOKS) return {};
  /** For each session: whose it is, its latest reply, and the facts that follow its summary. */
  const sessions = new Map();
  /** The facts for each tool call that is under way. */
  const forCalls = new Map();

  function sessionOf(id) {
    if (!sessions.has(id)) {
      const names = client.session.get({ path: { id } }).then(
        ({ data }) =>
          data?.parentID
            ? { session_id: data.parentID, agent_id: id }
            : { session_id: id, unattended: isUnattended(data) },
        () => ({ session_id: id, unattended: isUnattended() }),
      );
      sessions.set(id, { names });
    }
    return sessions.get(id);
  }

  async function tell(id, hook_event_name, fields) {
    const answer = await run({ hook_event_name, cwd: directory, ...(await sessionOf(id).names), ...fields });
    if (answer.systemMessage) {
      client.tui.showToast({ body: { message: answer.systemMessage, variant: "info" } }).catch(() => {});
    }
    return answer.hookSpecificOutput ?? {};
  }

  return {
    async "chat.message"({ sessionID }, { message, parts }) {
      const session = sessionOf(sessionID);
      const answers = [];
      if (!session.hasStarted) {
        session.hasStarted = true;
        const earlier = await client.session
          .messages({ path: { id: sessionID }, query: { limit: 1 } })
          .catch(() => ({}));
        answers.push(
          await tell(sessionID, "SessionStart", { source: earlier.data?.length ? "resume" : "startup" }),
        );
      }
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic);
      const prompt = typed.map((part) => part.text).join("\n");
      if (prompt) answers.push(await tell(sessionID, "UserPromptSubmit", { prompt }));
      const facts = answers.flatMap((answer) => answer.additionalContext ?? []).join("\n");
      if (facts) parts.push(partOf(message, facts));
    },

    // After a summary the agent may go on with no new message, so the facts join the request itself.
    async "experimental.chat.messages.transform"(_, { messages }) {
      const summary = messages.findLast(
        ({ info }) => info.role === "assistant" && info.summary && info.finish,
      );
      const request = summary && messages.find(({ info }) => info.id === summary.info.parentID);
      if (!request) return;
      const session = sessionOf(request.info.sessionID);
      session.restored ??= tell(request.info.sessionID, "SessionStart", { source: "compact" });
      const { additionalContext } = await session.restored;
      for (const message of messages.filter(({ info }) => info.id < summary.info.id)) {
        message.parts = message.parts.filter((part) => !part.id.startsWith("prt_ffffffffffff"));
      }
      if (additionalContext) request.parts.push(partOf(request.info, additionalContext));
    },

    async "tool.execute.before"({ tool, sessionID, callID }, { args }) {
      if (!TOOLS.has(tool)) return;
      const answer = await tell(sessionID, "PreToolUse", { tool_name: tool, tool_input: args });
      if (answer.permissionDecision === "deny") {
        throw new Error([answer.permissionDecisionReason, answer.additionalContext].join("\n").trim());
      }
      if (answer.additionalContext) forCalls.set(callID, answer.additionalContext);
    },

    "tool.execute.after"({ callID }, result) {
      if (forCalls.has(callID)) result.output += `\n\n${forCalls.get(callID)}`;
      forCalls.delete(callID);
    },

    "experimental.text.complete"({ sessionID }, { text }) {
      sessionOf(sessionID).reply = text;
    },

    async event({ event }) {
      const id = event.properties?.sessionID;
      const session = sessions.get(id);
      if (session && event.type === "session.compacted") {
        session.reply = undefined;
        session.restored = tell(id, "SessionStart", { source: "compact" });
      } else if (session?.reply && event.type === "session.idle") {
        const last_assistant_message = session.reply;
        session.reply = undefined;
        if (!(await session.names).agent_id) await tell(id, "Stop", { last_assistant_message });
      }
    },
  };
};
