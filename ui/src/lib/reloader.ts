/**
 * Runs `load` on request, one run at a time. So answers arrive in order, and a stream of requests
 * cannot starve them. A request's promise settles after a run that began no earlier than it did.
 */
export function reloader(load: () => Promise<void>) {
  let running: Promise<void> = Promise.resolve();
  let waiting: Promise<void> | undefined;
  const start = () => {
    waiting = undefined;
    return load();
  };
  return () => (waiting ??= running = running.then(start, start));
}
