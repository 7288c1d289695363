// Everything in this folder runs before the dependencies are installed, so it is plain JavaScript without any.
import { fileURLToPath } from 'node:url';

export const checkout = fileURLToPath(new URL('../../../..', import.meta.url));

/** For Next, Turborepo and Prisma. Spread before the environment, so that a person can choose otherwise. */
export const noTelemetry = {
  NEXT_TELEMETRY_DISABLED: '1',
  TURBO_TELEMETRY_DISABLED: '1',
  CHECKPOINT_DISABLE: '1',
};
