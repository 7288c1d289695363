import type { Mass } from 'convert';
import { openAmounts } from '../amounts/amount-notation';
import { marksIn } from '../amounts/marks';
import { parseNumeral } from '../amounts/numeral';
import { NO_UNIT, plainMark, spellingsOf } from '../amounts/units';
import { memo } from '../memo';
import type { Sample } from '../sample';
import type { ValueType } from '../value-type';

/** Everyday units as people spell them, in any case. The library knows many more, but only as standards spell them. */
const EVERYDAY = spellingsOf({
  mg: 'mg',
  g: 'g|gr|gm|gms|grs|gram|grams|gramm|gramme|grammes|gramas|gramos|グラム',
  kg: 'kg|kgs|kilo|kilos|kilogram|kilograms|kilogramm|キロ|㎏',
  t: 't|tonne|tonnes',
  oz: 'oz|ozs|ounce|ounces',
  lb: 'lb|lbs|pound|pounds',
  mm: 'mm',
  cm: 'cm|cms|㎝',
  m: 'm|mtr|mtrs|meter|meters|metre|metres|mètres|metros',
  km: 'km|kms|kilometer|kilometers|kilometre|kilometres',
  in: `in|inch|inches|"|''|″|”`,
  ft: "ft|foot|feet|'|′|’",
  yd: 'yd|yds|yard|yards',
  mi: 'mi|mile|miles',
  ml: 'ml|cc',
  cl: 'cl',
  dl: 'dl',
  l: 'l|lt|ltr|ltrs|liter|liters|litre|litres|litro|litros',
  'fl oz': 'fl oz|floz',
  gal: 'gal|gallon|gallons',
  m2: 'm2|m²|sqm|sq m|qm|㎡',
  'sq ft': 'sq ft|sqft|ft2|ft²',
  ha: 'ha',
  C: 'c|°c|° c|ºc|℃|degc|deg c|degrees c|celsius',
  F: 'f|°f|° f|ºf|℉|degf|deg f|degrees f|fahrenheit',
  kWh: 'kwh',
  kW: 'kw',
  bar: 'bar',
  psi: 'psi',
  hPa: 'hpa',
  KB: 'kb',
  MB: 'mb',
  GB: 'gb',
  TB: 'tb',
  // These convert to no other.
  '°': '°|º|deg|degrees|grad|度',
  'km/h': 'km/h|kmh|kph|kmph',
  'mi/h': 'mph|mi/h',
  kcal: 'kcal',
  'years old': 'y|yr|yrs|year|years|years old|y/o|jahre|ans|años|anos|歳',
  'months old': 'mo|mos|month|months|monate|mois|meses',
  pieces: 'pc|pcs|piece|pieces|unit|units|ea|stk|stück|個',
});

/** Units among which people move without saying so. */
const FAMILIES = [
  ['mg', 'g', 'kg', 't'],
  ['oz', 'lb'],
  ['mm', 'cm', 'm', 'km'],
  ['in', 'ft'],
  ['ml', 'cl', 'l'],
  ['C', 'F'],
  ['KB', 'MB', 'GB', 'TB'],
];

/** Less of a column than this, with one letter for a unit, may be typos. */
const MIN_LETTER_SHARE = 0.02;
/** A word that follows this much of a column's numbers is its unit, whatever it is. */
const MIN_CONSTANT_SHARE = 0.5;
const WORDS = /^[^\d\s.,;:+*()-][^\d\s,;]*(?: [^\d\s,;]+)?$/;
const COMPOUND = /^\d+ ?(?:['′’]|ft|lb)\D{0,3}\d/;

/** A symbol keeps its case, since "mV" is not "MV". */
const singular = (mark: string) =>
  (mark.length <= 3 ? mark.replaceAll('.', '') : plainMark(mark)).replace(/(?<=..)s$/, '');

function constantSuffix(sample: Sample): string | undefined {
  const [mark, share] = marksIn(sample).suffixes[0] ?? ['', 0];
  return share >= MIN_CONSTANT_SHARE && WORDS.test(mark) && mark !== 'th' ? singular(mark) : undefined;
}

export const quantity: ValueType = {
  scale: 'number',
  suits(sample) {
    const { suffixes, hasMillions, bare } = marksIn(sample);
    if (suffixes.length === 0) return false;
    const isUnit = (mark: string) => EVERYDAY.has(plainMark(mark)) && !(mark === 'm' && hasMillions);
    const known = suffixes.filter(([mark]) => isUnit(mark));
    const shareOf = (marks: typeof suffixes) => marks.reduce((total, [, share]) => total + share, 0);
    // The letters of "12A", "12C" and "12F" are no units.
    const areLetters =
      shareOf(suffixes.filter(([mark]) => mark.length === 1 && !isUnit(mark))) > shareOf(known) / 4;
    return (
      known.some(([mark, share]) => mark.length > 1 || (share >= MIN_LETTER_SHARE && !areLetters)) ||
      (constantSuffix(sample) !== undefined && !(suffixes[0][0] === 'm' && hasMillions)) ||
      (bare < 1 && sample.values.some(({ text }) => COMPOUND.test(text)))
    );
  },

  async open(sample) {
    const { convert, getMeasureKind, MeasureKind } = await import('convert');
    const constant = constantSuffix(sample);
    const kindOf = memo((unit: string) => (unit in {} ? undefined : getMeasureKind(unit)));
    const spelt = (mark: string) => {
      // Bits are not bytes, nor is a megametre a millimetre.
      const isExact = /^(?:[KMGT]b|Mm|Mg)$/.test(mark) || (mark.length > 1 && !EVERYDAY.has(plainMark(mark)));
      if (isExact && kindOf(mark) !== undefined) return mark;
      return EVERYDAY.get(plainMark(mark)) ?? (singular(mark) === constant ? constant : undefined);
    };
    const seen = [
      ...marksIn(sample).suffixes.map(([mark]) => mark),
      ...sample.header.split(/[\s_()[\]]+/).slice(-2),
    ]
      .map(spelt)
      .filter((unit) => unit !== undefined);
    const isTemperature = seen.some((unit) => kindOf(unit) === MeasureKind.Temperature);
    const isLiquid = seen.some((unit) => kindOf(unit) === MeasureKind.Volume);
    const hasWeights = seen.some((unit) => unit !== 'oz' && kindOf(unit) === MeasureKind.Mass);

    return openAmounts(sample, {
      unitOf(mark, isPrefix) {
        if (isPrefix) return undefined;
        if (isTemperature && mark === 'K') return mark;
        const unit = spelt(mark);
        // Degrees of no scale are in the column's, as bare numbers are.
        if (unit === '°' && isTemperature) return NO_UNIT;
        return unit === 'oz' && isLiquid && !hasWeights ? 'fl oz' : unit;
      },
      convert: (amount, from, to) =>
        kindOf(from) !== undefined && kindOf(from) === kindOf(to)
          ? convert(amount, from as Mass).to(to as Mass)
          : undefined,
      kinOf: (unit) => FAMILIES.find((family) => family.includes(unit)) ?? [],
      parse: (text) => parseNumeral(text, !isTemperature && !seen.includes('KB')),
      hasCompounds: true,
    });
  },
};
