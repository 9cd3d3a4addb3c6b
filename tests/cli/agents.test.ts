import { expect, test } from "vitest";
import { APP, SITE } from "../bridge/support/scene.ts";
import { Laptop } from "../support/laptop.ts";

test("a grant can be given before the agent connects", async () => {
  const laptop = await Laptop.named("desk");
  expect(await laptop.cli("agents", "list")).toEqual([]);
  await laptop.cli("agents", "grant", "coder", "verifier");
  expect(await laptop.cli("agents", "list")).toMatchObject([
    { agent_id: "coder", write_profile: "verifier", last_seen: null },
  ]);
});

test("changing a level keeps the limits, until they are lifted by name", async () => {
  const laptop = await Laptop.named("desk");
  const grant = (...args: string[]) => laptop.cli("agents", "grant", "coder", ...args);
  await grant("read-only", "--project-id", APP, "--project-id", SITE, "--hide-personal");
  expect(await grant("verifier")).toMatchObject({ projects: [APP, SITE], hide_personal: true });
  expect((await laptop.run("agents", "list")).stdout).toContain(
    `only ${APP}, ${SITE}; personal memories hidden`,
  );
  expect(await grant("verifier", "--all-projects", "--show-personal")).toMatchObject({
    projects: null,
    hide_personal: false,
  });
});

test("agents without a grant can never be made writers", async () => {
  const laptop = await Laptop.named("desk");
  expect((await laptop.failure("agents", "default", "delegated-candidate")).error_code).toBe("INVALID_ENUM");
});

test("an agent is shut out however its name is spelled, and raised only by its own", async () => {
  const laptop = await Laptop.named("desk");
  await laptop.cli("agents", "grant", "claude-code", "verifier");
  await laptop.cli("agents", "grant", "Claude Code", "none");
  await laptop.cli("agents", "grant", "claude_code", "verifier");
  expect(await laptop.cli("agents", "list")).toMatchObject([
    { agent_id: "claude-code", write_profile: "none" },
    { agent_id: "claude_code", write_profile: "verifier" },
  ]);
});

test("a client that has never connected is shut out by its shown name, in the window's words", async () => {
  const laptop = await Laptop.named("desk");
  await laptop.cli("agents", "grant", "Gemini CLI", "No access");
  for (const level of ["Read only", "can propose", "can-verify"])
    await laptop.cli("agents", "grant", level, level);
  expect(await laptop.cli("agents", "remove", "Read only")).toMatchObject([
    { write_profile: "delegated-candidate" },
    { write_profile: "verifier" },
    { agent_id: "gemini", write_profile: "none" },
  ]);
  expect((await laptop.failure("agents", "remove", "nobody")).error_code).toBe("NOT_FOUND");
});
