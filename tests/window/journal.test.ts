import { describe, expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { ON_LINUX } from "../support/laptop.ts";
import { AppWindow, KEYS } from "../support/window.ts";
import { strike } from "./strike.ts";

const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000);

describe.runIf(ON_LINUX)("the Journal", () => {
  test("episodes are listed by day, searched, made into facts, edited and forgotten", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    const rows = window.get("region", "Journal").get("listitem");
    const episodes = async () => {
      const entries: { fact: string; journal_kind: string }[] = await laptop.cli("journal", "list");
      return entries.filter((entry) => entry.journal_kind === "episode").map((entry) => entry.fact);
    };
    await window.goTo("Journal");
    await window.shows("Nothing is recorded until you give an agent the journal");
    await window.press("Write an entry");
    await window.fill("What happened", "Moved the <b>zqledger</b> tables.");
    await window.choose("Outcome", "Worked");
    await window.finish("Save");
    await window.details.shows("<b>zqledger</b>", "Worked", "Nobody has verified this");

    const earlier = daysAgo(3);
    await laptop.cli(
      "journal",
      "add",
      "Staging sleeps at night.",
      "--date",
      earlier.toISOString(),
      "--project-id",
      "shop",
    );
    await laptop.cli("agents", "grant", "editor", "delegated-candidate", "--journal");
    await (await Agent.connect(laptop, "editor")).store("Renamed the invoice module.", { tier: "JOURNAL" });
    const weekday = (date: Date) => date.toLocaleDateString("en", { weekday: "long" });
    const listed = [weekday(new Date()), "editor", "zqledger", weekday(earlier), "Staging sleeps"];
    await expect
      .poll(() => rows.texts())
      .toEqual(listed.map((text): unknown => expect.stringContaining(text)));

    await window.fill("Search the journal", `stagi${KEYS.enter}`);
    await strike(window, "Staging sleeps", "a");
    await window.fill("Fact", "Staging is switched off at night.");
    await window.finish("Add memory");
    expect(await laptop.cli("list")).toMatchObject([
      { fact: "Staging is switched off at night.", scope: { project_id: "shop" } },
    ]);
    await window.goTo("Memories");
    await window.get("region", "Drawn from 1 episode").press("Open");
    await window.get("main").select("h1").shows("Journal");
    await window.details.shows("Staging sleeps at night.");

    await rows.press(/zqledger/);
    await strike(window, "zqledger", "e");
    await window.fill("What happened", "Moved the zqbooks tables.");
    await window.finish("Save");
    await strike(window, "zqbooks", KEYS.delete);
    await window.finish("Forget for good");
    await expect.poll(episodes).toEqual(["Renamed the invoice module.", "Staging sleeps at night."]);
    for (const word of ["zqledger", "zqbooks"]) expect(laptop.filesHolding(word, laptop.vault)).toEqual([]);

    await laptop.cli("journal", "add", "Painted the shed.", "--date", "2020-01-01");
    await window.press("Kept 90 days");
    await window.choose("Keep episodes for", "7 days");
    await window.dialog.shows("will be erased", "Painted the shed.");
    await window.choose("Keep episodes for", "For ever");
    await window.finish("Save");
    await window.shows("Kept for ever");
    expect(await laptop.cli("journal", "keep")).toEqual({ days: null });
  });

  test("the agent with the better record leads Review", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    const hasty = await Agent.granted(laptop, "hasty", "delegated-candidate");
    const sound = await Agent.granted(laptop, "sound", "delegated-candidate");
    await laptop.cli("reject", (await hasty.store("Likes tabs.")).memory_id);
    await laptop.cli("approve", (await sound.store("Likes spaces.")).memory_id);
    await sound.store("Cycles to work.");
    await hasty.store("Drives to work.");
    await window.goTo("Review");
    await expect.poll(() => window.queue.get("group").texts()).toEqual(["sound 1", "hasty 1"]);
  });
});
