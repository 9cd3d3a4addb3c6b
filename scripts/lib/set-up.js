import { installNodePackages } from "./node-packages.js";
import { installSystemPackages } from "./system-packages.js";
import { checkToolchains } from "./toolchains.js";

/**
 * Takes a machine from having only Rust and Node to being able to build. Quiet if it already can.
 * @param {import("./needs.js").Need[]} needs
 */
export function setUp(needs) {
  checkToolchains();
  installSystemPackages(needs);
  installNodePackages();
}
