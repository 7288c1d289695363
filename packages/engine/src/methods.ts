import { joint } from './joint/joint';
import type { Method } from './method';
import { rahaBaran } from './raha-baran';

/** Raise it whenever the same table, seed and labels would give other findings. */
export const ENGINE_VERSION: string = '2';

export const methods = { joint, 'raha-baran': rahaBaran } satisfies Record<string, Method>;

export type MethodName = keyof typeof methods;
