import { joint } from './joint/joint';
import type { Method } from './method';
import { rahaBaran } from './raha-baran/raha-baran';
import { withColumnModes } from './types/column-modes';

/** Raise it whenever the same table, seed and labels would give other findings. */
export const ENGINE_VERSION: string = '3';

export const methods = {
  joint: withColumnModes(joint),
  'raha-baran': withColumnModes(rahaBaran),
} satisfies Record<string, Method>;

export type MethodName = keyof typeof methods;
