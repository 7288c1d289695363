import { memo } from '../memo';
import { type Compound, parseCompound } from './compound';
import type { Decimal } from './decimal';
import { asGrouped, type Numeral, parseNumeral, sizeOf } from './numeral';
import { type Converter, NO_UNIT, type Units } from './units';

/** What a text says by itself, before its column settles anything. */
export type WrittenAmount = {
  /** Its unit as it is spelt, if it has one. */
  readonly mark: string;
  readonly unit: string;
} & (
  | { readonly numeral: Numeral; readonly compound?: undefined }
  | { readonly compound: Compound; readonly numeral?: undefined }
);

export function amountParser(units: Units, convert: Converter): (text: string) => WrittenAmount | undefined {
  const parse = units.parse ?? parseNumeral;
  const unitBefore = memo((mark: string) => units.unitOf(mark.trim(), true));
  const unitAfter = memo((mark: string) => units.unitOf(mark.trim(), false));

  function unitOf({ prefix, suffix }: Numeral): string | undefined {
    if (prefix === '') return suffix === '' ? NO_UNIT : unitAfter(suffix);
    // "$5 USD" says one thing twice.
    return suffix === '' || unitAfter(suffix) === unitBefore(prefix) ? unitBefore(prefix) : undefined;
  }

  return (text) => {
    const numeral = parse(text);
    const unit = numeral && unitOf(numeral);
    if (numeral && unit !== undefined) return { mark: numeral.suffix || numeral.prefix, unit, numeral };
    const compound = units.hasCompounds ? parseCompound(text, units, convert) : undefined;
    if (!compound) return undefined;
    const last = compound.parts[compound.parts.length - 1];
    return { mark: compound.parts[0].mark, unit: compound.isAmbiguous ? NO_UNIT : last.unit, compound };
  };
}

/** All that stands beside the digits. */
export const dressOf = ({ mark, numeral }: WrittenAmount) => mark + (numeral?.shorthand ?? '');

/** Each number that an amount may be, with its numeral. */
export function valuesOf({ numeral, compound }: WrittenAmount): { value: Decimal; numeral?: Numeral }[] {
  if (!numeral) return [{ value: compound.value }];
  const readings = numeral.isAmbiguous ? [numeral, asGrouped(numeral)] : [numeral];
  return readings.map((reading) => ({ value: sizeOf(reading), numeral: reading }));
}
