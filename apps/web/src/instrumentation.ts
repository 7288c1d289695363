/** Next calls this once, as the server starts. */
export async function register() {
  if (process.env.NEXT_RUNTIME === 'nodejs' && process.env.NODE_ENV === 'production') {
    const { checkSettings, logConsole } = await import('./server/log-console');
    checkSettings();
    logConsole();
  }
}
