import type { TypeName } from '../settings';
import type { ValueType } from '../value-type';

/** Every type but text, the most particular first: of two that read a column equally well, the earlier is taken. */
export const TYPES: ReadonlyMap<TypeName, ValueType> = new Map<TypeName, ValueType>([
  // Words and identifiers.
  // Amounts and times.
  // What almost any text can be.
]);
