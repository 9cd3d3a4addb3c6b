// What each command needs from the operating system.

/**
 * @typedef {object} Need
 * @property {string} what In words, for systems without apt.
 * @property {string[]} apt Its package. Where releases differ, each name that it goes by.
 * @property {string[]} [probe] A command that succeeds if it is there, for systems without apt.
 */

/** @param {string} program */
const onPath = (program) => ["sh", "-c", `command -v ${program}`];

/** @type {Need[]} */
const FOR_THE_CLI = [
  { what: "a C compiler and linker", apt: ["build-essential"], probe: onPath("cc") },
  { what: "git", apt: ["git"], probe: onPath("git") },
];

/** @type {Need[]} */
export const FOR_THE_APP = [
  ...FOR_THE_CLI,
  { what: "pkg-config", apt: ["pkgconf", "pkg-config"], probe: onPath("pkg-config") },
  {
    what: "WebKitGTK 4.1 with its headers (Fedora: webkit2gtk4.1-devel; Arch: webkit2gtk-4.1)",
    apt: ["libwebkit2gtk-4.1-dev"],
    probe: ["pkg-config", "--exists", "webkit2gtk-4.1"],
  },
  { what: "Ayatana AppIndicator", apt: ["libayatana-appindicator3-dev"] },
  { what: "librsvg", apt: ["librsvg2-dev"] },
  { what: "libxdo", apt: ["libxdo-dev"] },
];

/** @type {Need} */
const DPKG_TOOLS = { what: "dpkg-shlibdeps", apt: ["dpkg-dev"] };

/** @type {Need[]} */
export const FOR_PACKAGING = [...FOR_THE_APP, DPKG_TOOLS];

/** @type {Need[]} */
const FOR_DRIVING_THE_APP = [
  ...FOR_THE_APP,
  {
    what: "WebKitWebDriver",
    apt: ["webkit2gtk-driver", "webkitgtk-webdriver"],
    probe: onPath("WebKitWebDriver"),
  },
  { what: "Xvfb", apt: ["xvfb"], probe: onPath("Xvfb") },
  { what: "dbus-daemon", apt: ["dbus"], probe: onPath("dbus-daemon") },
  { what: "dunst", apt: ["dunst"], probe: onPath("dunst") },
  { what: "Openbox", apt: ["openbox"], probe: onPath("openbox") },
  { what: "wmctrl", apt: ["wmctrl"], probe: onPath("wmctrl") },
  { what: "xprop", apt: ["x11-utils"], probe: onPath("xprop") },
  {
    what: "status-notifier-watcher, a tray's registry",
    apt: ["haskell-status-notifier-item-utils"],
    probe: onPath("status-notifier-watcher"),
  },
  { what: "gdbus, from GLib", apt: ["libglib2.0-bin"], probe: onPath("gdbus") },
];

/** @type {Need[]} */
export const FOR_THE_BENCHMARKS = [...FOR_DRIVING_THE_APP, { what: "Syncthing", apt: ["syncthing"] }];

/** @type {Need[]} */
export const FOR_THE_TESTS = [
  ...FOR_DRIVING_THE_APP,
  { what: "dbus-launch", apt: ["dbus-x11"] },
  { what: "GNOME Keyring", apt: ["gnome-keyring"], probe: onPath("gnome-keyring-daemon") },
  { what: "Python 3.11 or newer, with venv", apt: ["python3-venv"], probe: onPath("python3") },
  { what: "the Noto fonts", apt: ["fonts-noto-core"] },
  { what: "ip and ss, from iproute2", apt: ["iproute2"], probe: onPath("ss") },
  { what: "unshare and nsenter, from util-linux", apt: ["util-linux"], probe: onPath("nsenter") },
  { what: "mount, from util-linux", apt: ["mount"], probe: onPath("mount") },
  { what: "strace", apt: ["strace"], probe: onPath("strace") },
  { what: "pgrep, from procps", apt: ["procps"], probe: onPath("pgrep") },
  { what: "OpenSSL's command", apt: ["openssl"], probe: onPath("openssl") },
  { what: "SQLite's shell", apt: ["sqlite3"], probe: onPath("sqlite3") },
  { what: "tmux", apt: ["tmux"], probe: onPath("tmux") },
  { what: "script, from util-linux", apt: ["bsdutils"], probe: onPath("script") },
  DPKG_TOOLS,
  { what: "desktop-file-validate", apt: ["desktop-file-utils"] },
  { what: "groff", apt: ["groff-base"], probe: onPath("groff") },
  { what: "fish", apt: ["fish"], probe: onPath("fish") },
  { what: "zsh", apt: ["zsh"], probe: onPath("zsh") },
];

/** @type {Need[]} */
export const FOR_CROSS_CHECKS = [
  ...FOR_THE_CLI,
  {
    what: "MinGW-w64's GCC",
    apt: ["gcc-mingw-w64-x86-64-win32", "gcc-mingw-w64-x86-64"],
    probe: onPath("x86_64-w64-mingw32-gcc"),
  },
  { what: "Wine", apt: ["wine"], probe: onPath("wine") },
  { what: "Wine for 64-bit programs", apt: ["wine64"] },
  { what: "NSIS", apt: ["nsis"], probe: onPath("makensis") },
  { what: "llvm-rc, from LLVM", apt: ["llvm"], probe: onPath("llvm-rc") },
];
