// The installer for Windows, by NSIS. It is our own script, since Tauri's leaves the bridges running
// and the AI tools connected.

import { existsSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { outputOf, ROOT, run, stop } from "../lib/commands.js";
import { parseJson } from "../lib/json.js";
import { legalFiles } from "./notices.js";
import { filesIn, source, Stage } from "./staging.js";

const PROGRAMS = ["vouchsafe.exe", "vouchsafe-desktop.exe"];
/** MSVC links it into the app. */
const FOR_MINGW = "WebView2Loader.dll";

/**
 * Returns the installer's path.
 * @param {import("./staging.js").Job} job
 * @param {string} [target] What NSIS builds for. Its own release has only the 32-bit one.
 */
export function packForWindows(job, target = "x86-unicode") {
  const { version } = /** @type {{ version: string }} */ (parseJson(source("package.json")));
  const output = join(job.into, `Vouchsafe_${version}_x64-setup.exe`);
  Stage.during((stage) => {
    const loader = existsSync(join(job.programs, FOR_MINGW)) ? [FOR_MINGW] : [];
    for (const name of [...PROGRAMS, ...loader]) stage.putProgram(`files/${name}`, join(job.programs, name));
    for (const [name, contents] of Object.entries(legalFiles())) stage.put(`files/${name}`, contents);
    stage.put("files/icon.png", readFileSync(join(ROOT, "src-tauri/icons/icon.png")));
    const files = join(stage.folder, "files");
    stage.put(
      "files.nsh",
      filesIn(files)
        .map((name) => `Delete "$INSTDIR\\${name}"\n`)
        .join(""),
    );
    const defined = Object.entries({
      FILES: files,
      ICON: join(ROOT, "src-tauri/icons/icon.ico"),
      OUTPUT: output,
      VERSION: version,
      NUMBER: version.split(/[-+]/)[0],
      SLASH: sep,
      TARGET: target,
      COMPRESSOR: job.quick ? "zlib" : "lzma",
    }).map(([name, value]) => `-D${name}=${value}`);
    const script = join(ROOT, "packaging/windows/installer.nsi");
    run([makensis(), "-V2", "-INPUTCHARSET", "UTF8", ...defined, script]);
  });
  return output;
}

/** Its own installer does not put it on the `PATH`. */
function makensis() {
  const installed = join(process.env["ProgramFiles(x86)"] || "", "NSIS", "makensis.exe");
  const found = ["makensis", installed].find((program) => outputOf([program, "-VERSION"]));
  return found || stop("The installer needs NSIS 3. Run `winget install NSIS.NSIS`, then try again.");
}
