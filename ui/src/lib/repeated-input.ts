// One gesture is one answer. By the second half of a double click, or the repeat of a held key,
// a question that the owner has not read may lie under the pointer or have the focus.

/** For systems that do not count clicks across a change of the page. */
const DOUBLE_CLICK = { milliseconds: 500, pixels: 5 };

function follows(first: MouseEvent, second: MouseEvent) {
  return (
    second.timeStamp - first.timeStamp < DOUBLE_CLICK.milliseconds &&
    Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY) <= DOUBLE_CLICK.pixels
  );
}

function isWithin({ target }: Event, selector: string) {
  return target instanceof Element && target.closest(selector) !== null;
}

function ignore(event: Event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Keeps a double click and a held key from pressing any button twice, or anything in a dialog that they opened. */
export function ignoreRepeatedInput() {
  let last: MouseEvent | undefined;
  let isIgnored = false;

  function onmousedown(event: MouseEvent) {
    const isSecond = event.detail > 1 || (last !== undefined && follows(last, event));
    const isNew = isIgnored || event.target !== last?.target;
    isIgnored =
      isSecond && (isWithin(event, ".button, dialog button") || (isNew && isWithin(event, "dialog")));
    last = event;
  }

  function onkeydown(event: KeyboardEvent) {
    // A key presses a button by a click, which belongs to no double click.
    [last, isIgnored] = [undefined, false];
    const isTyping = isWithin(event, "textarea") && !event.ctrlKey && !event.metaKey;
    const presses = event.key === "Enter" ? !isTyping : event.key === " " && isWithin(event, "button");
    if (event.repeat && presses) ignore(event);
  }

  addEventListener("mousedown", onmousedown, { capture: true });
  addEventListener("click", (event) => isIgnored && event.detail > 0 && ignore(event), { capture: true });
  addEventListener("keydown", onkeydown, { capture: true });
}
