/** Next calls this once, as the server starts. */
export async function register() {
  if (process.env.NEXT_RUNTIME === 'nodejs') (await import('./server/request-deadline')).limitSlowRequests();
  if (process.env.NEXT_RUNTIME === 'nodejs' && process.env.NODE_ENV === 'production') {
    const { exitUnlessConfigured } = await import('./server/exit-unless-configured');
    const { logConsole } = await import('./server/log-console');
    exitUnlessConfigured();
    logConsole();
  }
}
