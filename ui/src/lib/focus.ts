/** Where the focus last was outside any dialog. One dialog may open another, and close first. */
let outside: HTMLElement[] = [];

/**
 * Notes what has the focus, and returns how to give it back. What a dialog did may remove its
 * opener, at once or with the next reload. The focus then goes to what is left around it.
 */
export function rememberFocus() {
  const trail: HTMLElement[] = [];
  for (
    let at = document.activeElement;
    at instanceof HTMLElement && at !== document.body;
    at = at.parentElement
  ) {
    trail.push(at);
  }
  if (trail[0]?.closest("dialog")) trail.push(...outside);
  else outside = trail;
  const [opener] = trail;

  function keep(observer: MutationObserver) {
    if (document.activeElement === opener) return;
    observer.disconnect();
    const left = trail.find((element) => element.isConnected && !element.matches(":disabled"));
    if (!left || left === opener || document.activeElement !== document.body) return;
    if (left.tabIndex < 0) left.tabIndex = -1;
    left.focus({ preventScroll: true });
  }

  return () => {
    opener?.focus();
    const observer = new MutationObserver(() => keep(observer));
    observer.observe(document.body, { childList: true, subtree: true });
    keep(observer);
  };
}
