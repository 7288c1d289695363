import type { TypeName } from '../settings';
import type { ValueType } from '../value-type';
import { code } from './code';
import { country } from './country';
import { date } from './date';
import { duration } from './duration';
import { email } from './email';
import { firm } from './firm';
import { language } from './language';
import { list } from './list';
import { money } from './money';
import { month } from './month';
import { number } from './number';
import { percentage } from './percentage';
import { person } from './person';
import { phone } from './phone';
import { postcode } from './postcode';
import { quantity } from './quantity';
import { state } from './state';
import { time } from './time';
import { timestamp } from './timestamp';
import { truth } from './truth';
import { url } from './url';
import { weekday } from './weekday';

/** Every type but text, the most particular first: of two that read a column equally well, the earlier is taken. */
export const TYPES: ReadonlyMap<TypeName, ValueType> = new Map<TypeName, ValueType>([
  // Words and identifiers.
  ['truth', truth],
  ['weekday', weekday],
  ['month', month],
  ['email', email],
  ['url', url],
  ['phone', phone],
  ['postcode', postcode],
  ['country', country],
  ['state', state],
  ['language', language],
  ['code', code],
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
  ['list', list],
  ['firm', firm],
  ['person', person],
]);
