// The .mcpb bundle, for Claude Desktop.

import { join } from "node:path";
import { ROOT, run } from "../lib/commands.js";
import { ABOUT, carryCommands, homepageOf } from "./release.js";
import { Stage } from "./staging.js";

const MCPB = [process.execPath, join(ROOT, "node_modules/@anthropic-ai/mcpb/dist/cli/cli.js")];
const PROGRAM = "${__dirname}/programs/vouchsafe";
const ARGS = ["mcp", "--agent-id", "claude-desktop", "--unless-connected"];

/**
 * Returns the bundle's path. mcpb validates it as it packs.
 * @param {import("./release.js").Release} release
 */
export function packBundle(release) {
  const { commands, version, into } = release;
  const bundle = join(into, `vouchsafe-${version}.mcpb`);
  Stage.during((stage) => {
    carryCommands(release, stage);
    stage.copy("icon.png", join(ROOT, "src-tauri/icons/icon.png"));
    stage.putJson("manifest.json", {
      manifest_version: "0.3",
      name: "vouchsafe",
      display_name: "Vouchsafe",
      version,
      ...ABOUT,
      long_description:
        "Claude reads the facts that you have approved. To let it propose new ones, and to review them, use the Vouchsafe app or command.",
      homepage: homepageOf(release),
      icon: "icon.png",
      server: {
        type: "binary",
        entry_point: "programs/vouchsafe",
        mcp_config: {
          // Through the shell, as Claude Desktop may unpack no file as executable.
          command: "/bin/sh",
          args: [PROGRAM, ...ARGS],
          platform_overrides: { win32: { command: `${PROGRAM}.exe`, args: ARGS } },
        },
      },
      tools_generated: true,
      prompts_generated: true,
      compatibility: { platforms: [...new Set(commands.map(({ platform }) => platform))] },
    });
    run([...MCPB, "pack", stage.folder, bundle]);
  });
  return bundle;
}
