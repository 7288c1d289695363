import type { Random } from '@emend/table';
import { pick } from '../spoil';

export const DAY_MS = 86_400_000;

export const list = (text: string): string[] => text.split(', ');

/** Both ends are included. */
export const between = (low: number, high: number, random: Random): number =>
  low + Math.floor(random() * (high - low + 1));

/** Early items are common, and late ones less so. */
export const skewed = <Item>(items: readonly Item[], random: Random): Item =>
  items[Math.floor(random() ** 1.7 * items.length)];

/** Each of the last `rare` items turns up about three times in a thousand. */
export const withRare = <Item>(items: readonly Item[], rare: number, random: Random): Item =>
  random() < 0.003 * rare ? pick(items.slice(-rare), random) : skewed(items.slice(0, -rare), random);

/** A whole number from `least` up, with a Pareto tail. */
export const heavy = (least: number, random: Random): number => Math.floor(least / (1 - random()) ** 0.9);

export const fill = (pattern: string, random: Random): string =>
  pattern.replace(/[#@]/g, (mark) => pick(mark === '#' ? '0123456789' : 'ABCEGHJKLMNPRTVX', random));

export const anyDay = (random: Random): Date =>
  new Date(Date.UTC(2014, 0, 1) + between(0, 4000, random) * DAY_MS);
