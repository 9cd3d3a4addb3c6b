import { matchKeyBindingPress, parseKeybinding } from "tinykeys";

const ON_APPLE = /Mac/.test(navigator.platform);
const PLACES: Partial<Record<string, string>> = { Slash: "/", Comma: ",", Period: "." };
const CAPS: Partial<Record<string, string>> = {
  $mod: ON_APPLE ? "⌘" : "Ctrl",
  Shift: ON_APPLE ? "⇧" : "Shift",
  Alt: ON_APPLE ? "⌥" : "Alt",
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
  Enter: "↵",
  Escape: "Esc",
  Delete: ON_APPLE ? "⌫" : "Del",
  Backspace: "⌫",
  comma: ",",
};

/** On a layout with other letters, such as Arabic, a shortcut is the key in the same place. */
function latinKey({ key, code, shiftKey }: KeyboardEvent) {
  if (/^[ -~]+$/.test(key)) return key;
  if (code === "Slash" && shiftKey) return "?";
  return /^(?:Key|Digit)(.)$/.exec(code)?.[1] ?? PLACES[code] ?? key;
}

/** Whether `event` is the press that `keys` names in tinykeys' syntax, such as "$mod+k". */
export function isPressOf(keys: string, event: KeyboardEvent) {
  const { code, ctrlKey, metaKey, altKey } = event;
  // A Mac's delete key is Backspace, and most of its keyboards have no other.
  const key = ON_APPLE && keys === "Delete" && event.key === "Backspace" ? keys : latinKey(event);
  // Layouts differ on which signs and digits need Shift.
  const shiftKey = event.shiftKey && (keys.includes("Shift+") || !/^[^a-z ]$/i.test(key));
  const press = new KeyboardEvent("keydown", { key, code, ctrlKey, metaKey, altKey, shiftKey });
  return parseKeybinding(keys.replace("comma", ",")).some((wanted) => matchKeyBindingPress(press, wanted));
}

/** What is printed on each of the keys. */
export function capsOf(keys: string) {
  return keys.split("+").map((key) => CAPS[key] ?? (key.length === 1 ? key.toUpperCase() : key));
}

export function isInField({ target }: KeyboardEvent) {
  const fields = "input:not([type=checkbox]), textarea, select, [role=menu], [role=menu] *";
  return target instanceof Element && target.matches(fields);
}
