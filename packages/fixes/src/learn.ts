import {
  formOf,
  MAX_RULE_LENGTH,
  plainNumber,
  quote,
  type StringRule,
  shapeOf,
  synthesise,
} from '@emend/text';
import type { Example, FixOf, ValueCounts } from './fix';

interface FittingRule {
  readonly key: string;
  readonly title: string;
  readonly apply: (value: string) => string;
  /** It would leave its own results alone. One that would not, such as “t” to “tt”, is seldom what was meant. */
  readonly isStable: boolean;
}

export interface LearntFix {
  readonly fix: FixOf<'example'>;
  readonly title: string;
  /** The column bears it out, or two corrections do, so it is worth offering unasked. */
  readonly isConvincing: boolean;
}

const MAX_FIXES = 5;
/** Rules are tried on this many values that are shaped like an example, and as many that are not. */
const SAMPLE_SIZE = 1500;

const correctionsAmong = (examples: readonly Example[]) =>
  examples.filter(({ before, after }) => before !== after);

/** The engine's rules for the corrections that agree with every example, each also kept to the examples' shapes. */
function generalRules(examples: readonly Example[]): FittingRule[] {
  const corrections = correctionsAmong(examples);
  const shapes = new Set(corrections.map(({ before }) => shapeOf(before)));
  const results = new Set(corrections.map(({ after }) => after));
  const narrowed = ({ key, title, apply }: StringRule): StringRule => ({
    key: `shaped ${key}`,
    title: `${title}, in values shaped like the ${corrections.length === 1 ? 'example' : 'examples'}`,
    apply: (value) => (shapes.has(shapeOf(value)) ? apply(value) : undefined),
  });
  const taught = corrections.flatMap(({ before, after }) => synthesise(before, after));
  const distinct = taught.filter(({ key }, at) => taught.findIndex((rule) => rule.key === key) === at);
  return [...distinct, ...distinct.map(narrowed)].flatMap(({ key, title, apply }) => {
    const rewrite = (value: string) => (value.length > MAX_RULE_LENGTH ? value : (apply(value) ?? value));
    if (!examples.every(({ before, after }) => rewrite(before) === after)) return [];
    return {
      key,
      title,
      // The corrected cells are in the column too, and must not be corrected twice.
      apply: (value: string) => (results.has(value) ? value : rewrite(value)),
      isStable: [...results].every((after) => rewrite(after) === after),
    };
  });
}

/** A value to be blanked seldom teaches a rule, so the rules of the other examples may also blank just those values. */
function blankingRules(examples: readonly Example[]): FittingRule[] {
  const blanked = new Set(
    correctionsAmong(examples).flatMap(({ before, after }) => (after === '' ? before : [])),
  );
  const others = examples.filter(({ before, after }) => after !== '' || !blanked.has(before));
  if (blanked.size === 0 || others.some(({ before }) => blanked.has(before))) return [];
  const words = `${[...blanked].map(quote).join(' or ')} with a blank`;
  const rules =
    correctionsAmong(others).length > 0
      ? generalRules(others).map((rule) => ({ ...rule, title: `${rule.title}, and replace ${words}` }))
      : [{ key: 'alone', title: `Replace ${words}`, apply: (value: string) => value, isStable: true }];
  return rules.map((rule) => ({
    ...rule,
    key: `blanking ${rule.key}`,
    apply: (value) => (blanked.has(value) ? '' : rule.apply(value)),
  }));
}

export const rulesFitting = (examples: readonly Example[]): FittingRule[] => [
  ...blankingRules(examples),
  ...generalRules(examples),
];

/** Of someone's latest decisions, newest first: their last correction, and the others that one rule explains with it. */
export function agreeingExamples(latest: readonly Example[]): Example[] {
  const agreeing = correctionsAmong(latest).slice(0, 1);
  for (const example of latest) {
    const isNew = agreeing.every(({ before }) => before !== example.before);
    if (isNew && generalRules([...agreeing, example]).length > 0) agreeing.push(example);
  }
  return agreeing;
}

function sampleOf(counts: ValueCounts, corrections: readonly Example[]): string[] {
  const shapes = new Set(corrections.map(({ before }) => shapeOf(before)));
  const [alike, others]: string[][] = [[], []];
  for (const value of counts.keys()) (shapes.has(shapeOf(value)) ? alike : others).push(value);
  return [alike, others].flatMap((values) => {
    const step = Math.ceil(values.length / SAMPLE_SIZE);
    return values.filter((_, at) => at % step === 0);
  });
}

const digitsOf = (value: string) => [...value.replace(/[^1-9]/g, '')].sort().join('');
const zerosIn = (value: string) => value.split('0').length - 1;

/**
 * How many values the rule changes. It betters those that come to look like the rest of the column, and worsens those
 * that lose digits where no example did, as by rounding.
 */
function tryRule(
  rule: FittingRule,
  sample: readonly string[],
  counts: ValueCounts,
  examples: readonly Example[],
) {
  const outputs = sample.map(rule.apply);
  const kept = [
    ...outputs.filter((output, at) => output === sample[at]),
    ...examples.map(({ after }) => after),
  ];
  const familiar = new Set(kept.map(shapeOf));
  const keepsDigits = examples.every(({ before, after }) => digitsOf(before) === digitsOf(after));
  let [changed, better, worse] = [0, 0, 0];
  sample.forEach((value, at) => {
    const output = outputs[at];
    if (output === value || examples.some(({ before }) => before === value)) return;
    changed++;
    // Among numbers, landing on another value is chance.
    const joinsOthers = counts.has(output) && Number.isNaN(plainNumber(value));
    if (keepsDigits && digitsOf(output) !== digitsOf(value)) worse++;
    else if (joinsOthers || (formOf(output) !== formOf(value) && familiar.has(shapeOf(output)))) better++;
  });
  // "25" to "25" leaves open whether "05" keeps its zero. Other things being equal, it should.
  const keepsZeros = examples.every(({ before, after }) => zerosIn(before) === zerosIn(after));
  const repadded = outputs.filter(
    (output, at) => keepsZeros && zerosIn(output) !== zerosIn(sample[at]),
  ).length;
  return { rule, outputs, changed, better, worse, repadded };
}

/** A list shows a run of spaces as one. */
const readAlike = (one: string, other: string) => one.replace(/\s+/g, ' ') === other.replace(/\s+/g, ' ');

/** The likeliest readings of the examples, best first. Each does something else to the column, and has other words. */
export function learnFixes(examples: Example[], counts: ValueCounts): LearntFix[] {
  const corrections = correctionsAmong(examples);
  const rules = rulesFitting(examples);
  const sample = rules.length > 0 ? sampleOf(counts, corrections) : [];
  const trials = rules
    .map((rule) => {
      const { outputs, changed, better, worse, repadded } = tryRule(rule, sample, counts, examples);
      const isBorneOut = rule.isStable && better > 0 && 2 * better >= changed;
      return { rule, outputs, changed, isBorneOut, merit: better - worse, repadded };
    })
    .sort(
      (a, b) =>
        Number(b.changed > 0) - Number(a.changed > 0) ||
        Number(b.isBorneOut) - Number(a.isBorneOut) ||
        Number(b.rule.isStable) - Number(a.rule.isStable) ||
        b.merit - a.merit ||
        a.repadded - b.repadded,
    );
  const distinct: ((typeof trials)[number] & { title: string })[] = [];
  for (const trial of trials) {
    const isRepeat = distinct.some(({ outputs }) =>
      outputs.every((output, at) => output === trial.outputs[at]),
    );
    if (isRepeat || distinct.length === MAX_FIXES) continue;
    let { title } = trial.rule;
    const namesake = distinct.find((other) => readAlike(other.title, title));
    if (namesake) {
      const at = trial.outputs.findIndex((output, place) => output !== namesake.outputs[place]);
      const [before, after] = [sample[at], trial.outputs[at]];
      title += `, so that ${quote(before)} ${after === before ? 'stays' : `becomes ${quote(after)}`}`;
    }
    if (!distinct.some((other) => readAlike(other.title, title))) distinct.push({ ...trial, title });
  }
  return distinct.map(({ rule, title, changed, isBorneOut }) => ({
    fix: { kind: 'example', examples, rule: rule.key },
    title,
    isConvincing: isBorneOut || (changed > 0 && corrections.length > 1),
  }));
}
