import { z } from 'zod';

export interface Timing {
  /** How long a process may be silent before its runs and locks go to others. */
  readonly leaseMs: number;
  /** How often each worker makes up for what has been lost. */
  readonly sweepMs: number;
}

const SWEEPS_A_LEASE = 6;
const MIN_SWEEP_MS = 400;

const error = 'EMEND_LEASE_SECONDS must be a whole number from 1 to 3600';
const leaseSeconds = z.coerce.number(error).int(error).min(1, error).max(3600, error).default(30);

export function readTiming(seconds?: string): Timing {
  const leaseMs = leaseSeconds.parse(seconds) * 1000;
  return { leaseMs, sweepMs: Math.max(Math.round(leaseMs / SWEEPS_A_LEASE), MIN_SWEEP_MS) };
}

/** Of a lease that is taken or renewed now. */
export const leaseEnd = ({ leaseMs }: Timing) => new Date(Date.now() + leaseMs);
