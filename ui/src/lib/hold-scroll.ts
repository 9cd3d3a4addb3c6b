/** Keeps the rows in view where they are when others come or go above them. WebKit does not. */
export function holdScroll(list: HTMLElement) {
  let anchor: { row: HTMLElement; offset: number } | undefined;

  function note() {
    const rows = list.scrollTop > 0 ? [...list.querySelectorAll("li")] : [];
    const row = rows.find((row) => row.offsetTop >= list.scrollTop);
    anchor = row && { row, offset: row.offsetTop };
  }

  const observer = new MutationObserver(() => {
    if (anchor?.row.isConnected) list.scrollTop += anchor.row.offsetTop - anchor.offset;
    note();
  });
  observer.observe(list, { childList: true, subtree: true });
  list.addEventListener("scroll", note, { passive: true });
  window.addEventListener("resize", note);

  return () => {
    observer.disconnect();
    list.removeEventListener("scroll", note);
    window.removeEventListener("resize", note);
  };
}
