import { describe, expect, test } from "vitest";
import { talkToClaudeCode, talkToCodex } from "../support/history.ts";
import { Laptop, ON_WINDOWS } from "../support/laptop.ts";

async function journalOf(laptop: Laptop) {
  const entries: { fact: string }[] = await laptop.cli("journal", "list");
  return entries.map(({ fact }) => fact).reverse();
}

// On Windows the home folder is not the one that a variable names.
describe.skipIf(ON_WINDOWS)("Past conversations", () => {
  test("they are shown by client and project, and only those that are chosen are read", async () => {
    const laptop = await Laptop.named("Work laptop");
    talkToClaudeCode(laptop, { folder: "/gone/bakery", daysAgo: 200, turns: [["Use grams.", "I will."]] });
    talkToCodex(laptop, { folder: "/gone/bank", daysAgo: 3, turns: [["Hush.", "Yes."]] });

    const { stdout } = await laptop.run("history", "import", "--dry-run");
    expect(stdout).toMatch(/codex +1 conversation .* \/gone\/bank\n +claude-code +1 conversation/);
    expect((await laptop.failure("import", `${laptop.home}/.claude`)).message).toContain("history import");
    expect(await journalOf(laptop)).toEqual([]);

    const report = await laptop.cli("history", "import", "--project-id", "bakery");
    expect(report).toMatchObject({ conversations: 1, episodes: 2, skipped: 0 });
    expect(await journalOf(laptop)).toEqual(["Use grams.", "I will."]);
    expect(await laptop.facts("all")).toEqual([]);
  });

  test("the service keeps up with what was chosen, until it is stopped", async () => {
    const laptop = await Laptop.named("Work laptop");
    await laptop.cli("history", "import", "--client", "codex", "--keep-up");
    talkToClaudeCode(laptop, { folder: "/gone/bakery", daysAgo: 1, turns: [["Use grams.", "I will."]] });
    talkToCodex(laptop, { folder: "/gone/bakery", daysAgo: 1, turns: [["No seeds.", "None."]] });
    await laptop.startService();
    await expect.poll(() => journalOf(laptop)).toEqual(expect.arrayContaining(["No seeds.", "None."]));
    expect(await journalOf(laptop)).not.toContain("Use grams.");
    expect(await laptop.cli("history", "stop")).toMatchObject({ keeps_up: false });
  });

  test("they stay on this laptop", async () => {
    const [laptop, other] = [await Laptop.named("Work laptop"), await Laptop.named("Home laptop")];
    await laptop.pair(other);
    talkToCodex(laptop, { folder: "/gone/bakery", daysAgo: 1, turns: [["Ask Qzxwvu.", "I will."]] });
    await laptop.cli("history", "import");
    await laptop.cli("consolidate");
    await laptop.cli("journal", "add", "Baked.");
    await expect.poll(() => journalOf(other)).toContain("Baked.");
    expect(other.filesHolding("Qzxwvu")).toEqual([]);
  });

  test("they stay out of a mirror that may be committed", async () => {
    const laptop = await Laptop.named("Work laptop");
    const turns: [string, string][] = [["We decided to ask Qzxwvu, because she bakes.", "I will."]];
    talkToCodex(laptop, { folder: "/gone/bakery", daysAgo: 1, turns });
    await laptop.cli("history", "import");
    await laptop.cli("consolidate");
    laptop.write("shared/.git/HEAD", "ref: refs/heads/main\n");
    await laptop.cli("mirror", "enable", `${laptop.home}/own`);
    expect(laptop.filesHolding("Qzxwvu", `${laptop.home}/own`)).not.toEqual([]);
    await laptop.cli("mirror", "enable", `${laptop.home}/shared/memory`);
    expect(laptop.filesHolding("Qzxwvu", `${laptop.home}/shared`)).toEqual([]);
  });

  test("a day is the owner's day, in what is read and in what an agent is told", async () => {
    const laptop = await Laptop.named("Work laptop");
    laptop.env.TZ = "America/Los_Angeles";
    const rows = ["2024-03-01", "2024-03-02 21:00"].map((date) => ({
      fact: `Oven ${date.length}.`,
      date,
      tier: "JOURNAL",
    }));
    await laptop.cli("import", laptop.write("log.jsonl", rows.map((row) => JSON.stringify(row)).join("\n")));
    expect((await laptop.run("journal", "list")).stdout).toMatch(
      /2024-03-02 21:00 PST.*\n.*2024-03-01 00:00 PST/,
    );
    await laptop.cli("agents", "grant", "coder", "read-only", "--journal");
    const { text } = await laptop.cli("context", "oven", "--agent-id", "coder");
    expect(text.match(/2024-\d\d-\d\d/g).sort()).toEqual(["2024-03-01", "2024-03-02"]);
  });
});
