/** Aborts on Ctrl+C, on `kill` and when the terminal closes. Repeats are absorbed: npm forwards a second copy. */
export function stopSignal() {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => controller.abort());
  return controller.signal;
}
