import { describe, expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { Laptop, ON_LINUX } from "../support/laptop.ts";
import { AppWindow, KEYS } from "../support/window.ts";
import { shelves, writeJsonl } from "./samples.ts";

async function reviewing() {
  const { laptop, window } = await AppWindow.onNewLaptop();

  await window.goTo("Review");
  return { laptop, window, agent: await Agent.granted(laptop, "editor", "delegated-candidate") };
}

describe.runIf(ON_LINUX)("Review", () => {
  test("a rejection reaches the agent with its reason, and can be undone", async () => {
    const { laptop, window, agent } = await reviewing();
    await agent.store("Likes tabs.");
    await window.details.press("Reject");
    await window.fill("Reason", "Only in Makefiles");
    await window.finish("Reject");
    await window.shows("Nothing to review");
    expect((await agent.call("memory_store", { fact: "Likes tabs." })).message).toContain(
      "Only in Makefiles",
    );

    await window.press("Undo");
    await window.details.press("Edit");
    await window.fill("Fact", "Likes tabs in Makefiles.");
    await window.finish("Save and approve");
    expect(await laptop.facts()).toEqual(["Likes tabs in Makefiles."]);
  });

  test("a Candidate shows what it would replace", async () => {
    const { laptop, window, agent } = await reviewing();
    const { memory_id } = await laptop.cli("add", "Works from Lisbon.");
    await agent.call("memory_store", { fact: "Works from Porto.", replaces: memory_id });
    await window.get("region", "Approving it replaces").shows("Works from Lisbon.");
    await window.details.press("Approve");
    await expect.poll(() => laptop.facts()).toEqual(["Works from Porto."]);
  });

  test("keys move and approve, and an arrival does not take the selection", async () => {
    const { laptop, window, agent } = await reviewing();
    await agent.store("Reads mail in the morning.");
    await window.details.shows("Reads mail");
    await agent.store("Cycles to work.");
    await agent.store("Drinks green tea.");
    await window.queue.get("listitem").counts(3);
    await window.details.shows("Reads mail");

    await window.hit("k");
    await window.details.shows("Cycles to work.");
    await window.hit("a");
    await window.queue.get("listitem").counts(2);
    await window.details.shows("Reads mail");
    expect(await laptop.facts()).toEqual(["Cycles to work."]);
    await window.hit("k");
    await window.hit(KEYS.down);
    await window.details.press("Approve");
    await expect.poll(() => laptop.facts("candidate")).toEqual(["Drinks green tea."]);
  });

  test("a long import is approved at once, without what was unticked or came later", async () => {
    const { laptop, window } = await reviewing();

    await laptop.cli("import", writeJsonl(laptop, shelves(300)));
    await window.queue.get("group", "facts.jsonl").press("Review all…");
    await window.get("checkbox", "Shelf 2 holds cables.").click();
    await laptop.cli("import", writeJsonl(laptop, [{ fact: "The attic holds boxes." }]));
    await window.shows("The attic holds boxes.");
    await window.finish("Approve 299 facts");
    expect(await laptop.facts("candidate")).toEqual(["Shelf 2 holds cables.", "The attic holds boxes."]);
  });

  test("an agent's proposals are rejected at once, and that can be undone", async () => {
    const { laptop, window, agent } = await reviewing();
    await agent.store("Likes tabs.");
    await agent.store("Likes spaces.");
    await window.queue.get("listitem").counts(2);
    await window.press("Review all…");
    await window.get("radio", "Reject").click();
    await window.finish("Reject 2 facts");
    expect(await laptop.facts("history")).toHaveLength(2);
    await window.hit("u");
    await expect.poll(() => laptop.facts("candidate")).toHaveLength(2);
  });

  test("the rows in view stay where they are when a Candidate arrives above them", async () => {
    const { laptop, window, agent } = await reviewing();
    await laptop.cli("import", writeJsonl(laptop, shelves(60)));
    const row = window.queue.get("button", /^Shelf 40 /);
    await row.click();
    await window.details.shows("Shelf 40 ");
    const top = () => row.evaluate<number>("found[0].getBoundingClientRect().top");
    const before = await top();
    await agent.store("Likes tabs.");
    await window.queue.shows("Likes tabs.");
    expect(Math.abs((await top()) - before)).toBeLessThan(2);
  });

  test("a Candidate arrives once in a long queue, and is approved", async () => {
    const { laptop, window, agent } = await reviewing();
    await laptop.cli("import", writeJsonl(laptop, shelves(600)));
    await window.queue.get("listitem").counts(600);
    await agent.store("Likes tabs.");
    await window.queue.get("group", "editor").press(/^Likes tabs/);
    await window.details.shows("Likes tabs.");
    await window.queue.get("listitem").counts(601);
    await window.details.press("Approve");
    await window.queue.get("listitem").counts(600);
    expect(await laptop.facts()).toEqual(["Likes tabs."]);
  });

  test("a conflict ends with a new text, on both laptops", async () => {
    const { laptop, window } = await reviewing();
    const home = await Laptop.named("Home laptop");
    await laptop.cli("add", "Drinks tea.", "--subject", "drink");
    await home.cli("add", "Drinks coffee.", "--subject", "drink");
    await home.startService();
    await laptop.serviceRuns();
    await home.cli("devices", "join", (await laptop.cli("devices", "invite")).ticket);
    await window.details.press("Write a new text");
    await window.dialog.shows("Drinks tea.", "Drinks coffee.");
    await window.fill("Fact", "Drinks coffee, then tea.");
    await window.finish("Save as Current");
    await window.shows("Nothing to review");
    await expect.poll(() => home.facts()).toEqual(["Drinks coffee, then tea."]);
  });

  test("stale facts are confirmed, corrected or retired", async () => {
    const { laptop, window } = await reviewing();
    for (const fact of ["Uses Node 18.", "Uses Vim.", "Uses a fax."]) {
      await laptop.cli("mark-stale", (await laptop.cli("add", fact)).memory_id);
    }
    await window.queue.press(/Uses a fax/);
    await window.details.shows("Uses a fax.", "It was marked stale");
    await window.details.press("Retire");
    await window.details.shows("Uses Vim.");
    await window.details.press("Still true");
    await window.details.shows("Uses Node 18.");
    await window.details.press("Correct");
    await window.fill("Fact", "Uses Node 22.");
    await window.finish("Save as Current");
    await window.shows("Nothing to review");
    expect(await laptop.facts()).toEqual(["Uses Node 22.", "Uses Vim."]);
    expect(await laptop.facts("history")).toEqual(["Uses Node 18.", "Uses a fax."]);
  });
});
