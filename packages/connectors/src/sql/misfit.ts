import { ConnectorError } from '../connector-error';
import type { Session } from './session';

/** The server refused a value, by its column's type, a constraint or a trigger. */
export class Misfit extends ConnectorError {
  constructor(message: string) {
    super('rejected', message);
  }
}

/** Keeps what `work` did only if it finds nothing amiss. Gives what it found, or the server's refusal. */
export async function attempt<Fault>(session: Session, work: () => Promise<Fault | undefined>) {
  await session.run('SAVEPOINT attempt');
  const fault = await work().catch((error) => {
    if (error instanceof Misfit) return error;
    throw error;
  });
  if (fault) await session.run('ROLLBACK TO SAVEPOINT attempt');
  await session.run('RELEASE SAVEPOINT attempt');
  return fault;
}
