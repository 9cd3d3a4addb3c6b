import { describe, expect, test } from "vitest";
import { atTerminal } from "../cli/support/terminal.ts";
import { Laptop, ON_LINUX } from "../support/laptop.ts";

async function meeting() {
  const [work, home] = [await Laptop.named("work"), await Laptop.named("home")];
  await work.cli("add", "The codename is zqheron.", "--project-id", "zqclient");
  await work.cli("add", "The blog is built nightly.", "--project-id", "blog");
  await work.cli("agents", "grant", "editor", "read-only");
  await home.cli("agents", "grant", "editor", "verifier");
  await Promise.all([work.startService(), home.startService()]);
  const inviter = atTerminal(work, ["devices", "invite"]);
  const ticket = /join (vouchsafe\w+)/.exec(await inviter.shows("Wait here"))?.[1] ?? "";
  return { work, home, inviter, joiner: atTerminal(home, ["devices", "join", ticket]) };
}

describe.runIf(ON_LINUX)("pairing at a terminal", () => {
  test("asks on both sides, says which grants change, and sends only what was ticked", async () => {
    const { home, inviter, joiner } = await meeting();
    await joiner.shows("editor: Can verify becomes Read only");
    await joiner.answers("Your choice:", "1");
    await inviter.answers("Your choice:", "2");
    await inviter.shows("2  blog (1 memory)");
    await inviter.answers("or nothing:", "2");
    expect(await home.peers()).toEqual({});
    await inviter.answers("[y/N]", "n");
    expect([(await inviter.ends).code, (await joiner.ends).code]).toEqual([0, 0]);
    expect(await home.facts()).toEqual(["The blog is built nightly."]);
    expect(home.filesHolding("zqclient")).toEqual([]);
  });

  test("a no on one side pairs neither", async () => {
    const { work, home, inviter, joiner } = await meeting();
    await joiner.answers("Your choice:", "1");
    await inviter.answers("Your choice:", "n");
    expect((await joiner.ends).screen).toContain("did not agree to pair");
    expect([await work.peers(), await home.peers()]).toEqual([{}, {}]);
  });
});
