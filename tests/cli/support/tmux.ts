// A shell in a real terminal, which tmux draws. Each test has a server of its own.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, onTestFinished, vi } from "vitest";
import { CLI, type Laptop } from "../../support/laptop.ts";

export class Tmux {
  private constructor(private readonly laptop: Laptop) {}

  /** Starts `vouchsafe review`. The shell then says how that ended, and if the terminal is as it was. */
  static async reviewing(laptop: Laptop, env: Record<string, string> = {}) {
    const tmux = new Tmux(laptop);
    const script = laptop.write(
      "review.sh",
      `before=$(stty -g); trap : INT
       sh -c 'echo $$ > pid; exec "$0" review' '${CLI}'
       echo "Ended with $?, $([ "$before" = "$(stty -g)" ] && echo restored)"
       trap '' INT; exec cat > /dev/null`,
    );
    const variables = Object.entries(env).flatMap(([name, value]) => ["-e", `${name}=${value}`]);
    tmux.run("new-session", "-d", "-x", "100", "-y", "40", "-c", laptop.home, ...variables, `sh '${script}'`);
    onTestFinished(async () => {
      // It tends the vault as it ends, which must be over before the vault is deleted.
      try {
        tmux.press("C-c");
        await vi.waitUntil(() => tmux.screen().includes("Ended with"), { timeout: 45_000 });
      } finally {
        tmux.run("kill-server");
      }
    });
    await tmux.shows(/Waiting \(\d+\)|Ended with/);
    return tmux;
  }

  private get flags() {
    return ["-u", "-f", "/dev/null", "-S", join(this.laptop.folder, "tmux")];
  }

  run(...args: string[]) {
    return execFileSync("tmux", [...this.flags, ...args], { env: this.laptop.env, encoding: "utf8" });
  }

  screen() {
    return this.run("capture-pane", "-p");
  }

  async shows(text: string | RegExp) {
    await expect.poll(() => this.screen()).toMatch(text);
  }

  /** Keys by tmux's names. Ctrl+L parts them, so that none passes for one that is held. */
  press(...keys: string[]) {
    this.run("send-keys", ...keys.flatMap((key) => ["C-l", key]));
  }

  type(text: string) {
    this.run("send-keys", "-l", text);
  }

  paste(text: string) {
    this.run("set-buffer", text);
    this.run("paste-buffer", "-p");
  }

  /** Presses a key once `before` is on show, and waits for `after`. */
  async on(before: string | RegExp, key: string, after: string | RegExp) {
    await this.shows(before);
    this.press(key);
    await this.shows(after);
  }

  resize(columns: number, rows: number) {
    this.run("resize-window", "-x", String(columns), "-y", String(rows));
  }
}
