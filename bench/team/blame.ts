import { blame, chooseToValidate, type Strategy } from '@emend/policy';
import { type Random, seededRandom } from '@emend/table';
import { mean, print, printAgainst, printTime, seedsUpTo, share } from './figure';

const SEEDS = 60;
const REPAIRS = 5000;
const SMALL = { rules: 12, repairers: 3, people: 5 };
const LARGE = { rules: 40, repairers: 5, people: 50 };
const FAULTY_SPOILS = 0.8;
const SOUND_SPOILS = 0.01;
const VERDICT_ACCURACY = 0.95;
const CONVINCED = 0.95;
const MAX_VERDICTS = 1000;

/** Repairs with the same factors, and whether each unjudged one is right. */
interface Group {
  readonly factors: number[];
  readonly truths: boolean[];
  right: number;
  wrong: number;
}

/** Rules are the first factors; rule k is drawn with weight k^−1.5. */
function makeRepairs(count: number, { rules, repairers, people }: typeof SMALL, random: Random) {
  const below = (limit: number) => Math.floor(random() * limit);
  const weights = seedsUpTo(rules).map((k) => k ** -1.5);
  const total = mean(weights) * rules;
  const drawRule = () => {
    let left = random() * total;
    let rule = 0;
    while (rule < rules - 1 && left >= weights[rule]) left -= weights[rule++];
    return rule;
  };
  const culprit = below(rules);
  const groups = new Map<string, Group>();
  for (let repair = 0; repair < count; repair++) {
    const used = new Set<number>();
    for (const wanted = 1 + below(3); used.size < wanted; ) used.add(drawRule());
    const factors = [
      ...[...used].sort((a, b) => a - b),
      rules + below(repairers),
      rules + repairers + below(people),
    ];
    const group = groups.get(factors.join()) ?? { factors, truths: [], right: 0, wrong: 0 };
    groups.set(factors.join(), group);
    group.truths.push(
      factors.every((factor) => random() >= (factor === culprit ? FAULTY_SPOILS : SOUND_SPOILS)),
    );
  }
  return { culprit, groups: [...groups.values()] };
}

function judge(group: Group, random: Random): void {
  const isVerdictRight = random() < VERDICT_ACCURACY;
  if (group.truths.pop() === isVerdictRight) group.right++;
  else group.wrong++;
}

const evidenceOf = (groups: Group[]) =>
  groups.map(({ factors, right, wrong, truths }) => ({ factors, right, wrong, unjudged: truths.length }));
const poolsOf = (groups: Group[]) =>
  groups.map(({ factors, truths }) => ({ factors, confidence: 1, cells: truths.length }));

function investigate(strategy: Strategy, seed: number) {
  const { culprit, groups } = makeRepairs(REPAIRS, SMALL, seededRandom(seed, 'repairs'));
  const [random, validator] = [seededRandom(seed, 'policy'), seededRandom(seed, 'validator')];
  let evidence = evidenceOf(groups);
  for (let verdicts = 1; verdicts <= MAX_VERDICTS; verdicts++) {
    const [pool] = chooseToValidate({ strategy, budget: 1, pools: poolsOf(groups), evidence, random });
    judge(groups[pool], validator);
    evidence = evidenceOf(groups);
    const [first] = blame(evidence, random);
    if (first.probability > CONVINCED) return { verdicts, isRight: first.factor === culprit };
  }
  return { verdicts: MAX_VERDICTS, isRight: false };
}

function summarise(strategy: Strategy) {
  const runs = seedsUpTo(SEEDS).map((seed) => investigate(strategy, seed));
  const counts = runs.map(({ verdicts }) => verdicts).sort((a, b) => a - b);
  const median = (counts[SEEDS / 2 - 1] + counts[SEEDS / 2]) / 2;
  return { verdicts: mean(counts), median, right: mean(runs.map(({ isRight }) => Number(isRight))) };
}

export function blameSimulation(): void {
  console.log(`Blame: verdicts until one factor passes ${CONVINCED}, over ${SEEDS} seeds`);
  const [atRandom, ours] = [summarise('audit'), summarise('isolate')];
  for (const [name, { verdicts, median }] of Object.entries({ 'at random': atRandom, isolate: ours })) {
    print(`${name}: verdicts`, `mean ${verdicts.toFixed(1)}, median ${median}`);
  }
  print('at random: names the faulty rule', share(atRandom.right));
  printAgainst('isolate: names the faulty rule', share(ours.right), 'at least .950', ours.right >= 0.95);
  const ratio = ours.verdicts / atRandom.verdicts;
  printAgainst('isolate: mean verdicts, against random', share(ratio), 'at most a third', ratio <= 1 / 3);
}

export function blameAtScale(): void {
  console.log('Blame with 1,000,000 repairs and 50,000 verdicts');
  for (const team of [SMALL, LARGE]) {
    const random = seededRandom(1, 'scale');
    const { groups } = makeRepairs(1_000_000, team, random);
    const request = { evidence: [], pools: poolsOf(groups), random };
    for (const pool of chooseToValidate({ ...request, strategy: 'audit', budget: 50_000 }))
      judge(groups[pool], random);
    const [evidence, pools] = [evidenceOf(groups), poolsOf(groups)];
    const size = `${team.rules + team.repairers + team.people} factors in ${groups.length.toLocaleString('en')} sets`;
    printTime(`${size}: blame`, () => blame(evidence, random));
    for (const strategy of ['broad', 'isolate'] as const) {
      printTime(`${size}: ${strategy}, 50 cells`, () =>
        chooseToValidate({ strategy, budget: 50, pools, evidence, random }),
      );
    }
  }
}
