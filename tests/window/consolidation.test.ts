import { describe, expect, test } from "vitest";
import { MockEndpoint } from "../support/endpoint.ts";
import { ON_LINUX } from "../support/laptop.ts";
import { AppWindow } from "../support/window.ts";

describe.runIf(ON_LINUX)("consolidation", () => {
  test("it runs on request, by the rules and then with a model that is chosen in the window", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    const mock = await MockEndpoint.start(() => ({ status: 401 }));
    await laptop.serviceRuns();
    await window.goTo("Journal");
    await laptop.cli("journal", "add", "Remember that the office closes at noon.");
    await window.press("Consolidate now");
    await window.shows("1 summary written, and 1 fact waits in Review.");

    await window.press("Model");
    await window.get("radio", "A language model").click();
    await window.fill("Address", "http://models.invalid");
    await window.dialog.shows("leaves this laptop for models.invalid", "unencrypted");
    await window.fill("Address", mock.url);
    await window.dialog.shows("on this laptop. Your memories are not sent.");
    await window.fill("Model", "small");
    await window.dialog.press("Save");
    await window.get("alert").shows("refused the key");

    mock.reply = () => JSON.stringify({ summary: "The office now closes at noon.", facts: [] });
    await window.fill("Key, if it needs one", "plain-words");
    await window.finish("Save");
    await window.press("Consolidate now");
    await window.shows("1 summary written, and no fact proposed.");
    expect(mock.asked.at(-1)?.authorization).toBe("Bearer plain-words");

    await window.get("radio", "By week").click();
    await expect
      .poll(() => window.select(".memory-row").texts())
      .toEqual([expect.stringContaining("The office now closes at noon.")]);

    await window.goTo("Review");
    await window
      .get("region", /You have told your agents this once/)
      .shows("Remember that the office closes at noon.");
  });
});
