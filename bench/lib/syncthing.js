// Two Syncthing devices that share a folder on loopback, and call nobody else.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { outputOf } from "../../scripts/lib/commands.js";
import { freePort, stop, until } from "./processes.js";

export const SYNCTHING = /^syncthing v[\d.]+/.exec(outputOf(["syncthing", "--version"]) ?? "")?.[0];

const [major, minor] = (SYNCTHING?.match(/\d+/g) ?? []).map(Number);
/** The lowest that it takes: before 1.24 only whole seconds, and 0 turns the watcher off. */
export const WATCHER_DELAY_SECONDS = major > 1 || minor >= 24 ? 0.01 : 1;

export class Syncthing {
  #apiKey = randomUUID();
  /** @type {import("node:child_process").ChildProcess | undefined} */
  #process;

  /**
   * @param {string} folder A new one.
   * @param {number} port
   * @param {number} apiPort
   */
  constructor(folder, port, apiPort) {
    this.home = join(folder, "home");
    this.shared = join(folder, "shared");
    this.address = `tcp://127.0.0.1:${port}`;
    this.api = `127.0.0.1:${apiPort}`;
    mkdirSync(join(this.shared, ".stfolder"), { recursive: true });
    execFileSync("syncthing", ["generate", `--home=${this.home}`, "--no-default-folder"], {
      stdio: "ignore",
    });
    this.id =
      /<device id="([A-Z2-7-]+)"/.exec(readFileSync(join(this.home, "config.xml"), "utf8"))?.[1] ?? "";
    assert(this.id, "Syncthing must have made an identity");
  }

  /** @param {string} folder */
  static async in(folder) {
    return new Syncthing(folder, await freePort(), await freePort());
  }

  /** @param {Syncthing} other */
  launch(other) {
    writeFileSync(join(this.home, "config.xml"), this.#config(other));
    const flags = ["--no-browser", "--no-restart", "--no-upgrade", `--home=${this.home}`];
    this.#process = spawn("syncthing", ["serve", ...flags], { stdio: "ignore" });
  }

  /** @param {number} files */
  holds(files) {
    return until(100, async () => {
      const status = /** @type {{ state?: string, localFiles?: number }} */ (
        await this.#get("db/status?folder=memories")
      );
      return status.state === "idle" && status.localFiles === files;
    });
  }

  /** @param {Syncthing} other */
  connectsTo(other) {
    return until(20, async () => {
      const status = /** @type {{ connections?: Record<string, { connected: boolean }> }} */ (
        await this.#get("system/connections")
      );
      return status.connections?.[other.id]?.connected === true;
    });
  }

  stop() {
    return stop(this.#process);
  }

  /**
   * An empty object while it is starting.
   * @param {string} path
   * @returns {Promise<unknown>}
   */
  #get(path) {
    const answer = fetch(`http://${this.api}/rest/${path}`, { headers: { "X-API-Key": this.#apiKey } });
    return answer.then((response) => response.json()).catch(() => ({}));
  }

  /** @param {Syncthing} other */
  #config(other) {
    const devices = [this, other];
    return `<configuration version="36">
  <folder id="memories" path="${this.shared}" fsWatcherEnabled="true" fsWatcherDelayS="${WATCHER_DELAY_SECONDS}">
    ${devices.map(({ id }) => `<device id="${id}"/>`).join("")}
  </folder>
  ${devices.map(({ id, address }) => `<device id="${id}"><address>${address}</address></device>`).join("")}
  <gui enabled="true"><address>${this.api}</address><apikey>${this.#apiKey}</apikey></gui>
  <options>
    <listenAddress>${this.address}</listenAddress>
    <globalAnnounceEnabled>false</globalAnnounceEnabled>
    <localAnnounceEnabled>false</localAnnounceEnabled>
    <relaysEnabled>false</relaysEnabled>
    <natEnabled>false</natEnabled>
    <stunKeepaliveStartS>0</stunKeepaliveStartS>
    <urAccepted>-1</urAccepted>
    <crashReportingEnabled>false</crashReportingEnabled>
    <autoUpgradeIntervalH>0</autoUpgradeIntervalH>
    <setLowPriority>false</setLowPriority>
  </options>
</configuration>`;
  }
}
