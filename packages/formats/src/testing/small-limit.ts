import { onTestFinished } from 'vitest';
import { LIMITS } from '../limits';

/** So that no test need make gigabytes. */
export function limitTo8Megabytes() {
  const { bytes } = LIMITS;
  Object.assign(LIMITS, { bytes: 8 * 2 ** 20 });
  onTestFinished(() => void Object.assign(LIMITS, { bytes }));
}
