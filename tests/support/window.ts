// The real window, driven through WebKitWebDriver. Things are found as a user finds them.

import { type ChildProcess, execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, onTestFinished } from "vitest";
import { Desktop } from "./desktop.ts";
import { DESKTOP, end, Laptop } from "./laptop.ts";
import { freePort } from "./ports.ts";

export const KEYS = {
  enter: "\uE007",
  escape: "\uE00C",
  down: "\uE015",
  control: "\uE009",
  backspace: "\uE003",
  shift: "\uE008",
  pageDown: "\uE00F",
  end: "\uE010",
  home: "\uE011",
  delete: "\uE017",
};

export const SCREENS = [
  "Home",
  "Review",
  "Memories",
  "Activity",
  "Journal",
  "Agents",
  "Devices",
  "Projects",
  "Notifications",
  "Search",
  "Files",
  "General",
  "Doctor",
] as const;

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";
const ROLES = {
  alert: "[role=alert]",
  button: "button",
  checkbox: "input[type=checkbox]",
  combobox: "select",
  dialog: "dialog[open]",
  group: "[role=group]",
  listitem: "li",
  main: "main",
  navigation: "nav",
  menuitem: "[role=menuitem]",
  option: "option, [role=option]",
  radio: "input[type=radio]",
  radiogroup: "[role=radiogroup]",
  region: "section[aria-label]",
  switch: "[role=switch]",
  textbox: "textarea, input:not([type=radio], [type=checkbox])",
};

type Role = keyof typeof ROLES;
/** A string is the whole accessible name. */
type Name = string | RegExp;
type Step = { selector: string; exact?: string; pattern?: string };

/** Runs in the page, and leaves what `arguments[0]` leads to in `found`. An open dialog hides the rest. */
const FIND = `
  const spoken = (node) => node.nodeType === Node.TEXT_NODE ? node.data
    : node.ariaHidden === "true" ? "" : [...node.childNodes].map(spoken).join("");
  const nameOf = (element) => (element.getAttribute("aria-label") ??
    spoken(document.getElementById(element.getAttribute("aria-labelledby")) ?? element.labels?.[0] ?? element)
  ).replace(/\\s+/g, " ").trim();
  const dialog = document.querySelector("dialog[open]");
  let found = [document.body];
  for (const { selector, exact, pattern } of arguments[0]) {
    found = found.flatMap((parent) => [...parent.querySelectorAll(selector)])
      .filter((element) => !dialog || dialog.contains(element))
      .filter((element) => exact ? nameOf(element) === exact : new RegExp(pattern ?? "").test(nameOf(element)));
  }`;

type Send = <Value>(path: string, body?: object, method?: string) => Promise<Value>;

let lastClick: { x: number; y: number } | undefined;

/** A way to some elements. It is followed afresh at each use, and waits for them. */
export class Locator {
  constructor(
    protected readonly send: Send,
    private readonly steps: Step[] = [],
  ) {}

  get(role: Role, name?: Name) {
    const naming = name instanceof RegExp ? { pattern: name.source } : { exact: name };
    return new Locator(this.send, [...this.steps, { selector: ROLES[role], ...naming }]);
  }

  /** For what must be found in any language. */
  select(selector: string) {
    return new Locator(this.send, [...this.steps, { selector }]);
  }

  /** Evaluates `expression` in the page, with the matching elements as `found`. */
  evaluate<Value>(expression: string) {
    return this.send<Value>("/execute/sync", {
      script: `${FIND}; return ${expression};`,
      args: [this.steps],
    });
  }

  texts() {
    return this.evaluate<string[]>(`found.map((element) => element.innerText.replace(/\\s+/g, " ").trim())`);
  }

  async text() {
    return (await this.texts()).join("\n");
  }

  async shows(...texts: string[]) {
    for (const text of texts) await expect.poll(() => this.text()).toContain(text);
  }

  async counts(count: number) {
    await expect.poll(() => this.texts()).toHaveLength(count);
  }

  async value() {
    return this.send<string>(`/element/${await this.element()}/property/value`);
  }

  async isChecked() {
    return this.evaluate<boolean>(`found[0]?.checked ?? found[0]?.ariaChecked === "true"`);
  }

  async click() {
    // A list that is being drawn again may move or replace the element just after it is found.
    for (let attemptsLeft = 20; ; attemptsLeft--) {
      try {
        await this.pauseAfterClickHere();
        return void (await this.send(`/element/${await this.element()}/click`, {}));
      } catch (error) {
        if (attemptsLeft === 0 || !/not interactable|stale element|intercepted/.test(String(error)))
          throw error;
        // WebKit does not scroll a dialog's body to it.
        await this.evaluate(`found[0]?.scrollIntoView({ block: "nearest" })`);
        await setTimeout(250);
      }
    }
  }

  /** Two clicks in one place, as a hand makes them. The second lands on whatever is there by then. */
  async doubleClick() {
    await this.pauseAfterClickHere();
    const click = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
    const move = { type: "pointerMove", origin: { [ELEMENT]: await this.element() }, x: 0, y: 0 };
    const actions = [move, ...click, { type: "pause", duration: 150 }, ...click];
    await this.send("/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  }

  /** The window takes a quick second click in one place for half of a double click. */
  private async pauseAfterClickHere() {
    type Rect = Record<"x" | "y" | "width" | "height", number>;
    const { x, y, width, height } = await this.send<Rect>(`/element/${await this.element()}/rect`);
    const [before, here] = [lastClick, { x: x + width / 2, y: y + height / 2 }];
    lastClick = here;
    if (before && Math.hypot(here.x - before.x, here.y - before.y) < 12) await setTimeout(550);
  }

  /** Clicks the button of this name. */
  async press(name: Name) {
    await this.get("button", name).click();
  }

  /** Types over what the field of this label holds. */
  async fill(label: string, text: string) {
    const field = `/element/${await this.get("textbox", label).element()}/value`;
    await this.send(field, { text: `${KEYS.control}a` });
    await this.send(field, { text: KEYS.backspace + text });
  }

  async choose(label: string, option: string) {
    await this.get("combobox", label).get("option", option).click();
  }

  /** The one element that matches, once it is enabled. */
  private async element() {
    let usable: Record<string, string>[] = [];
    const find = async () => {
      usable = await this.evaluate(
        `found.filter((element) => !element.matches(":disabled, [aria-disabled=true]"))`,
      );
      return usable.length;
    };
    await expect.poll(find, { message: JSON.stringify(this.steps) }).toBe(1);
    return String(usable[0]?.[ELEMENT]);
  }
}

export class AppWindow extends Locator {
  readonly dialog = this.get("dialog");
  readonly details = this.get("region", "Details");
  readonly memories = this.get("region", "Memories").get("listitem");
  readonly queue = this.get("region", "Waiting for review");
  private isOpen = true;
  private launcher!: ChildProcess;

  /** Opens on Memories. With `firstRun` it stays where the app starts. */
  static async open(laptop: Laptop, desktop: Desktop, { firstRun = false } = {}) {
    // An app that was just closed may still hold the vault, and a second launch would only exit.
    const lock = join(laptop.vault, "window.lock");
    if (existsSync(lock)) await desktop.run("flock", "--timeout=30", lock, "true");
    const port = await freePort("tcp");
    laptop.env.TAURI_WEBVIEW_AUTOMATION = "true";
    const launcher = desktop.start("WebKitWebDriver", "--host=127.0.0.1", `--port=${port}`);
    launcher.stdout.resume();
    const driver = `http://127.0.0.1:${port}`;
    await expect.poll(() => request(`${driver}/status`)).toMatchObject({ ready: true });

    const alwaysMatch = { "webkitgtk:browserOptions": { binary: DESKTOP, args: laptop.networkFlags } };
    const { sessionId } = await request<{ sessionId: string }>(`${driver}/session`, {
      capabilities: { alwaysMatch },
    });
    const window = new AppWindow((path, ...rest) =>
      request(`${driver}/session/${sessionId}${path}`, ...rest),
    );
    window.launcher = launcher;
    onTestFinished(() => window.close());
    await expect.poll(() => window.evaluate(`document.querySelector("main") !== null`)).toBe(true);
    if (!firstRun) {
      await window.hit(KEYS.control, "3");
      await window.arrivesAt("[data-screen=memories]");
    }
    return window;
  }

  /** A new laptop, with a desktop that has no keyring and no notifications, and its window open. */
  static async onNewLaptop() {
    const laptop = await Laptop.named("Work laptop");
    return { laptop, window: await AppWindow.open(laptop, await Desktop.on(laptop)) };
  }

  async close() {
    if (this.isOpen) await this.send("", undefined, "DELETE");
    this.isOpen = false;
  }

  /** Ends the app with SIGKILL. It is the one child of this window's driver. */
  async kill() {
    this.isOpen = false;
    const app = execFileSync("pgrep", ["--parent", String(this.launcher.pid)], { encoding: "utf8" });
    expect(app).toMatch(/^\d+\n$/);
    process.kill(Number(app), "SIGKILL");
    await end(this.launcher);
  }

  /** Makes one of the calls that the page makes. Gives its result, or the refusal. */
  call<Value>(name: string, input: object) {
    const script = `window.__TAURI_INTERNALS__.invoke("call", arguments[0])
      .then((result) => ({ result }), (refusal) => ({ refusal })).then(arguments[1])`;
    type Outcome = { result?: Value; refusal?: { error_code: string; message: string } };
    return this.send<Outcome>("/execute/async", { script, args: [{ name, input }] });
  }

  async goTo(screen: (typeof SCREENS)[number]) {
    const link = `[data-screen=${screen.toLowerCase()}]`;
    await this.select(link).click();
    await this.arrivesAt(link);
  }

  /** A screen's keys work only once its code has loaded, which its heading shows. */
  private async arrivesAt(link: string) {
    await this.select(`${link}[aria-current=page]`).counts(1);
    await this.select("main h1").counts(1);
  }

  /** Runs a command from the palette. */
  async run(command: string) {
    await this.hit(KEYS.control, "k");
    await this.dialog.counts(1);
    await this.type(command);
    await this.dialog.select("[aria-selected=true]").shows(command);
    await this.hit(KEYS.enter);
  }

  /** Sets the language and the theme, as General would. */
  async restyle({
    language = "en",
    theme = "light",
  }: {
    language?: "en" | "ar" | "fa";
    theme?: "light" | "dark";
  }) {
    const request = JSON.stringify({ name: "set_preferences", input: { change: { language, theme } } });
    await this.evaluate(`window.__TAURI_INTERNALS__.invoke("call", ${request})`);
    const look = () =>
      this.evaluate("[document.documentElement.lang, document.documentElement.dataset.theme]");
    await expect.poll(look).toEqual([language, theme]);
  }

  /** Presses a dialog's button, and waits for the dialog to close. */
  async finish(button: Name) {
    await this.dialog.press(button);
    await this.dialog.counts(0);
  }

  /** Presses keys together, wherever the focus is. */
  async hit(...keys: string[]) {
    const actions = ["keyDown", "keyUp"].flatMap((type) => keys.map((value) => ({ type, value })));
    await this.send("/actions", { actions: [{ type: "key", id: "keyboard", actions }] });
  }

  /** Types wherever the focus is. */
  async type(text: string) {
    for (const character of text) await this.hit(character);
  }

  async resize(width: number, height: number) {
    await this.send("/window/rect", { width, height });
    await expect.poll(() => this.evaluate("[innerWidth, innerHeight]")).toEqual([width, height]);
  }

  async screenshot() {
    const script = "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))";
    await this.send("/execute/async", { script, args: [] });
    return Buffer.from(await this.send<string>("/screenshot"), "base64");
  }
}

async function request<Value>(url: string, body?: object, method = body ? "POST" : "GET") {
  const response = await fetch(url, { method, body: body && JSON.stringify(body) });
  const { value } = (await response.json()) as { value: Value };
  if (!response.ok) throw new Error(`${method} ${url}: ${JSON.stringify(value)}`);
  return value;
}
