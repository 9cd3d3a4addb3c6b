import { describe, expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { ON_LINUX } from "../support/laptop.ts";
import { AppWindow } from "../support/window.ts";
import { strike } from "./strike.ts";

const onPort = (port: number) => `The preview server listens on port ${port}.`;

describe.runIf(ON_LINUX)("facts that may disagree", () => {
  test("the main action replaces what a proposal updates, and Keep both is beside it", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    const agent = await Agent.granted(laptop, "editor", "delegated-candidate");
    await laptop.cli("add", onPort(4000));
    await window.goTo("Review");
    await agent.store(onPort(5000));
    await window.get("region", "It probably updates this fact").shows("4000");
    await strike(window, "It probably updates this fact", "a");
    await window.shows("Nothing to review");
    expect(await laptop.facts()).toEqual([onPort(5000)]);

    await agent.store(onPort(6000));
    await strike(window, "6000", "b");
    await window.shows("Nothing to review");
    expect([await laptop.facts(), await laptop.cli("audit")]).toEqual([[onPort(5000), onPort(6000)], []]);

    await agent.store("Releases are tagged from the main branch.");
    await agent.store("Tag releases from the main branch.");
    await window.queue.shows("In 2 wordings");
    await strike(window, "Also proposed in these words", "a");
    await window.shows("Nothing to review");
    expect(await agent.recall("releases")).toEqual(["Tag releases from the main branch."]);
  });

  test("Home leads to a pair of Current facts, and settling it can be undone", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    await laptop.cli("add", onPort(4000));
    await laptop.cli("add", onPort(5000));
    await window.goTo("Home");
    await window.press(/Pair that may disagree/);
    await strike(window, "Compared with the older fact", "o");
    await window.shows("No facts seem to disagree");
    expect(await laptop.facts()).toEqual([onPort(4000)]);

    await window.hit("u");
    await strike(window, "Compared with the older fact", "a");
    await expect.poll(() => laptop.facts()).toEqual([onPort(5000)]);
  });
});
