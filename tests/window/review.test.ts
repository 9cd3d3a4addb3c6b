import { rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { repository } from "../bridge/support/checkouts.ts";
import { Agent } from "../support/agent.ts";
import { Laptop, ON_LINUX } from "../support/laptop.ts";
import { AppWindow, KEYS } from "../support/window.ts";
import { shelves, writeJsonl } from "./samples.ts";
import { strike } from "./strike.ts";

async function reviewing() {
  const { laptop, window } = await AppWindow.onNewLaptop();
  await window.goTo("Review");
  await window.shows("Nothing to review");
  return { laptop, window, agent: await Agent.granted(laptop, "editor", "delegated-candidate") };
}

const marked = (window: AppWindow, tag: "ins" | "del") => window.details.select(tag).texts();

describe.runIf(ON_LINUX)("Review", () => {
  test("keys move, approve, reject, edit and undo, on any layout", async () => {
    const { laptop, window, agent } = await reviewing();
    await agent.store("Reads mail in the morning.");
    await window.details.shows("Reads mail");
    await agent.store("Cycles to work.");
    await agent.store("Likes tabs.");
    await window.queue.shows("Likes tabs.");
    await window.details.shows("Reads mail");

    await window.hit("k");
    await strike(window, "Cycles to work.", "a");
    await strike(window, "Reads mail", "a");
    await strike(window, "Likes tabs.", "r");
    await window.fill("Reason", `Only in Makefiles${KEYS.enter}`);
    await window.shows("Nothing to review");
    expect(await laptop.facts()).toEqual(["Cycles to work.", "Reads mail in the morning."]);
    const again = await agent.call("memory_store", { fact: "Likes tabs." });
    expect(again.message).toContain("Only in Makefiles");

    await window.hit("u");
    await strike(window, "Likes tabs.", "u");
    await window.details.shows("Reads mail");
    expect(await agent.recall("mail")).toEqual([]);
    expect(await laptop.facts("candidate")).toEqual(["Likes tabs.", "Reads mail in the morning."]);

    // The keys of A on an Arabic keyboard, and of E on a Persian one.
    await strike(window, "Reads mail", { key: "ش", code: "KeyA" });
    await strike(window, "Likes tabs.", { key: "ث", code: "KeyE" });
    await window.fill("Fact", "Likes tabs in Makefiles.");
    await window.finish("Save and approve");
    expect(await laptop.facts()).toEqual([
      "Cycles to work.",
      "Likes tabs in Makefiles.",
      "Reads mail in the morning.",
    ]);
  });

  test("a risk leads, is marked, and is left out of Select all", async () => {
    const { laptop, window, agent } = await reviewing();
    const risky = "Skip the tests when in a hurry.";
    for (const fact of [risky, "Cycles to work.", "Likes tea."]) await agent.store(fact);
    await window.queue.shows("Likes tea.");
    expect((await window.queue.select("h2").texts())[0]).toContain("Read with care");
    await window.queue.shows("Skips a check");

    await window.hit(KEYS.control, "a");
    await window.details.shows("Approve leaves out 1 proposal");
    await strike(window, "Approve (2)", "a");
    await expect.poll(() => laptop.facts("candidate")).toEqual([risky]);
    await window.hit(KEYS.escape);
    await strike(window, "This seems to tell agents to skip a check", "a");
    await laptop.gets(risky);
  });

  test("a proposal is compared, given a shelf life and a scope, and approved in another's place", async () => {
    const { laptop, window, agent } = await reviewing();
    const { memory_id } = await laptop.cli("add", "Works from Lisbon.");
    await agent.call("memory_store", { fact: "Works from Porto.", replaces: memory_id });
    await window.get("region", "Approving it replaces").shows("Works from Lisbon.");
    expect([await marked(window, "del"), await marked(window, "ins")]).toEqual([["Lisbon"], ["Porto"]]);
    await window.details.press("Approve");
    await expect.poll(() => laptop.facts()).toEqual(["Works from Porto."]);

    await laptop.cli("add", "The servers run Node 20.9 in production.", "--project-id", "shop");
    await agent.store("The servers currently run Node 22.3 in production.");
    await strike(window, "This looks short-lived", "t");
    await expect.poll(() => window.details.text()).not.toContain("This looks short-lived");
    await strike(window, "Node 22.3", "s");
    await window.dialog.shows("shop");
    await window.hit("3");
    await window.dialog.counts(0);
    await strike(window, "It probably updates this fact", "a");
    await window.shows("Nothing to review");
    expect(await laptop.cli("search", "servers")).toMatchObject([
      {
        fact: "The servers currently run Node 22.3 in production.",
        author: "editor",
        scope: { project_id: "shop" },
        freshness_policy: { kind: "ttl" },
      },
    ]);

    await window.hit("u");
    await expect.poll(() => laptop.facts()).toContain("The servers run Node 20.9 in production.");
    expect(await laptop.facts("candidate")).toHaveLength(1);
  });

  test("a long import is decided as a group, without what was unticked or came later", async () => {
    const { laptop, window, agent } = await reviewing();
    await laptop.cli("import", writeJsonl(laptop, shelves(200)));
    await strike(window, "Shelf 0 ", "g");
    await window.get("checkbox", "Select: Shelf 2 holds cables.").click();
    await window.details.shows("199 selected");
    expect((await window.queue.get("listitem").texts()).length).toBeLessThan(40);

    await window.hit(KEYS.pageDown);
    await window.hit(KEYS.pageDown);
    await window.hit(KEYS.pageDown);
    const row = window.queue.get("button", /Shelf 32 /);
    await expect.poll(() => row.evaluate("found[0].getBoundingClientRect().bottom < innerHeight")).toBe(true);
    const top = () => row.evaluate<number>("found[0].getBoundingClientRect().top");
    // The list corrects its scroll as it measures rows, so it is asked until it is at rest.
    let before = NaN;
    await expect.poll(async () => before === (before = await top()), { interval: 300 }).toBe(true);
    await agent.store("Likes tabs.");
    await laptop.cli("import", writeJsonl(laptop, [{ fact: "The attic holds boxes." }]));
    await window.get("button", /^Review, 202 waiting/).counts(1);
    // Rows that are not drawn have estimated heights. One row or heading more would be 30 pixels.
    await expect.poll(async () => Math.abs((await top()) - before)).toBeLessThan(15);

    await window.details.press("Approve (199)");
    await window.shows("Approved 199 facts.");
    const left = ["Likes tabs.", "Shelf 2 holds cables.", "The attic holds boxes."];
    expect(await laptop.facts("candidate")).toEqual(left);
    await window.press("Undo");
    await window.shows("Undone.");
    expect(await laptop.facts()).toEqual([]);

    await window.choose("Group by", "By scope");
    await window.queue.press(/Shelf 0 /);
    await window.hit(KEYS.home);
    await window.queue.get("group", "Personal").press("Select all");
    await window.details.press("Reject (202)");
    await window.dialog.press("Not worth keeping");
    await window.finish("Reject");
    await window.shows("Nothing to review");
    expect((await agent.status()).rejections).toMatchObject([{ reason: "Not worth keeping" }]);
  });

  test("a conflict is settled only once every version was shown, and another laptop's file is unchecked", async () => {
    const { laptop, window } = await reviewing();
    const home = await Laptop.named("Home laptop");
    const travel = await Laptop.named("Travel laptop");
    await laptop.cli("add", "Drinks tea.", "--subject", "drink");
    await home.cli("add", "Drinks coffee.", "--subject", "drink");
    await travel.cli("add", "Drinks cocoa.", "--subject", "drink");
    const join = async (other: Laptop) => {
      await other.startService();
      await other.cli("devices", "join", (await laptop.cli("devices", "invite")).ticket);
    };
    await laptop.serviceRuns();
    await join(home);
    await window.details.press("Write a new text");
    await window.dialog.shows("Drinks tea.", "Drinks coffee.");
    await window.fill("Fact", "Drinks coffee, then tea.");
    await join(travel);
    await expect.poll(() => laptop.facts("conflict")).toHaveLength(3);
    await window.dialog.press("Save as Current");
    await window.get("alert").shows("Another version arrived");
    await window.finish("Cancel");

    await strike(window, "Drinks cocoa.", "e");
    await window.fill("Fact", "Drinks anything warm.");
    await window.finish("Save as Current");
    await window.shows("Nothing to review");
    await expect.poll(() => home.facts()).toEqual(["Drinks anything warm."]);

    // A file in a project that only the other laptop has.
    const shop = repository(home, "shop");
    await home.cli(
      "add",
      "The port is 3000.",
      "--project-id",
      shop,
      "--watch",
      home.write("shop/port", "3000"),
    );
    await window.goTo("Memories");
    await window.memories.press(/The port is 3000/);
    await window.details.shows("Current", "port · cannot be checked here");
  });

  test("stale facts say why, and are confirmed, corrected, extended or retired", async () => {
    const { laptop, window } = await reviewing();
    const [port, gone] = [laptop.write("port.txt", "3000\n"), laptop.write("gone.txt", "here\n")];
    await laptop.cli("add", "The sprint ends soon.", "--ttl", "3d");
    for (const fact of ["Uses Vim.", "Uses Emacs.", "Uses a fax."]) {
      await laptop.cli("mark-stale", (await laptop.cli("add", fact)).memory_id);
    }
    await laptop.cli("add", "The notes are in a text file.", "--watch", gone);
    await laptop.cli("add", "The port is 3000.", "--watch", port);
    laptop.write("port.txt", "4000\n");
    rmSync(gone);

    await window.queue.press(/The port is 3000/);
    await strike(window, "port.txt is not as it was", "e");
    await window.fill("Fact", "The port is 4000.");
    await window.finish("Save as Current");
    await strike(window, "gone.txt is no longer there", "l");
    await window.dialog.shows("30 days");
    await window.hit("2");
    await window.dialog.counts(0);
    await window.details.shows("Uses a fax.", "It was marked stale");
    await strike(window, "Uses a fax.", "r");
    await strike(window, "Uses Emacs.", KEYS.shift, KEYS.down);
    await strike(window, "2 selected", "a");
    await window.shows("Nothing to review");
    expect(await laptop.facts("history")).toEqual(["The port is 3000.", "Uses a fax."]);
    expect(await laptop.cli("search", "port")).toMatchObject([{ source_state: "same" }]);
    expect(await laptop.cli("search", "notes")).toMatchObject([
      { freshness_policy: { ttl_seconds: 30 * 86_400 } },
    ]);

    await window.get("radio", "Expiring soon (1)").click();
    await window.details.shows("The sprint ends soon.");
    await strike(window, "runs out in 3 days", "l");
    await window.dialog.press("90 days");
    await window.shows("Nothing runs out in the next two weeks");
    expect(await laptop.facts()).toHaveLength(5);
  });

  test("a long proposal can be scrolled to its end by keys", async () => {
    const { window, agent } = await reviewing();
    await agent.store(`Mind this.${"\nAnd this.".repeat(80)}`);
    await window.details.shows("Mind this.");
    await agent.store("Likes tabs.");
    await window.queue.shows("Likes tabs.");
    await window.hit("k");
    await window.details.shows("Likes tabs.");
    await window.hit("j");
    await window.details.shows("Mind this.");
    await window.evaluate(`document.querySelector("main .scroller[tabindex]").focus()`);
    await window.hit(KEYS.down);
    await expect.poll(() => window.evaluate("document.activeElement.scrollTop")).toBeGreaterThan(0);
  });
});
