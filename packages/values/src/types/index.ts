import type { TypeName } from '../settings';
import type { ValueType } from '../value-type';
import { date } from './date';
import { duration } from './duration';
import { money } from './money';
import { number } from './number';
import { percentage } from './percentage';
import { quantity } from './quantity';
import { time } from './time';
import { timestamp } from './timestamp';

/** Every type but text, the most particular first: of two that read a column equally well, the earlier is taken. */
export const TYPES: ReadonlyMap<TypeName, ValueType> = new Map<TypeName, ValueType>([
  // Words and identifiers.
  // Amounts and times.
  ['date', date],
  ['timestamp', timestamp],
  ['time', time],
  ['percentage', percentage],
  ['money', money],
  ['duration', duration],
  ['quantity', quantity],
  ['number', number],
  // What almost any text can be.
]);
