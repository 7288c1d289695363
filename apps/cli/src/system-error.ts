import { getSystemErrorMap } from 'node:util';
import { Failure } from './failure';

/** Rethrows what the operating system refused as "Cannot read a.csv: permission denied." */
export function failToAccess(verb: 'read' | 'write', path: string, error: unknown): never {
  const reason = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
  throw reason ? new Failure('file', `Cannot ${verb} ${path}: ${reason}.`) : error;
}
