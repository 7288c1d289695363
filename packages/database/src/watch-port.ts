import { once } from 'node:events';
import { connect } from 'node:net';

const POLL_MS = 1000;

export async function isClosed(host: string, port: number): Promise<boolean> {
  const socket = connect(port, host);
  try {
    await once(socket, 'connect');
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ECONNREFUSED';
  } finally {
    socket.destroy();
  }
}

/**
 * Tells when a server that is not this process's child has ended, until the returned function is called.
 * Its process id would not do: in a container that reaps no orphans, that stays in use for ever.
 */
export function watchPort(host: string, port: number, onClosed: () => void): () => void {
  let watching = true;
  const check = async () => {
    const closed = watching && (await isClosed(host, port));
    if (!watching) return;
    if (closed) onClosed();
    else setTimeout(check, POLL_MS).unref();
  };
  void check();
  return () => {
    watching = false;
  };
}
