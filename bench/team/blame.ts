import { blame, chooseToValidate, type FactorSet, type Strategy, splitByQuestion } from '@emend/policy';
import { type Random, seededRandom } from '@emend/table';
import { mean, print, printAgainst, printTime, seedsUpTo, share } from './figure';

const SEEDS = 60;
const REPAIRS = 5000;
const SMALL = { rules: 12, repairers: 3, people: 5 };
const LARGE = { rules: 40, repairers: 5, people: 50 };
const [REPORTERS, CURATORS] = [12, 8];
const FAULTY_SPOILS = 0.8;
const SOUND_SPOILS = 0.01;
const VERDICT_ACCURACY = 0.95;
const CONVINCED = 0.95;
const MAX_VERDICTS = 1000;
const TARGET_VERDICTS = 12;
/** How long a team in which nobody is at fault is investigated. */
const VERDICTS_ON_SOUND_TEAM = 30;
const NOBODY = -1;

/** Repairs with the same factors, and whether each unjudged one is right. */
interface Group {
  readonly factors: number[];
  readonly truths: boolean[];
  right: number;
  wrong: number;
}

/** Rules are the first factors; rule k is drawn with weight k^−1.5. */
function makeRepairs(
  count: number,
  { rules, repairers, people }: typeof SMALL,
  random: Random,
  hasCulprit = true,
) {
  const below = (limit: number) => Math.floor(random() * limit);
  const weights = seedsUpTo(rules).map((k) => k ** -1.5);
  const total = mean(weights) * rules;
  const drawRule = () => {
    let left = random() * total;
    let rule = 0;
    while (rule < rules - 1 && left >= weights[rule]) left -= weights[rule++];
    return rule;
  };
  const culprit = hasCulprit ? below(rules) : NOBODY;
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

/** Work in which `culprit` is at fault, and a validator who judges one cell of a pool. */
type Scenario = (
  random: Random,
  validator: Random,
) => {
  readonly culprit: number;
  pools(): ReturnType<typeof poolsOf>;
  judge(pool: number): FactorSet[];
};

const rulesAtWork =
  (hasCulprit: boolean): Scenario =>
  (random, validator) => {
    const { culprit, groups } = makeRepairs(REPAIRS, SMALL, random, hasCulprit);
    return {
      culprit,
      pools: () => poolsOf(groups),
      judge(pool) {
        judge(groups[pool], validator);
        return evidenceOf(groups);
      },
    };
  };

/** Each cell is reported by one of 12 people and repaired by one of 8 others. Either answer of a verdict may be mistaken. */
const badCurator: Scenario = (random, validator) => {
  const below = (limit: number) => Math.floor(random() * limit);
  const culprit = REPORTERS + below(CURATORS);
  const teams = Array.from({ length: REPORTERS * CURATORS }, (_, team) => ({
    finders: [team % REPORTERS],
    repairers: [REPORTERS + Math.floor(team / REPORTERS)],
    cells: 0,
    right: 0,
    badRepairs: 0,
    falseAlarms: 0,
  }));
  for (let repair = 0; repair < REPAIRS; repair++) teams[below(teams.length)].cells++;
  const seems = (truth: boolean) => truth === validator() < VERDICT_ACCURACY;
  return {
    culprit,
    pools: () =>
      teams.map(({ finders, repairers, cells }) => ({
        factors: [...finders, ...repairers],
        confidence: 1,
        cells,
      })),
    judge(pool) {
      const team = teams[pool];
      const wasError = random() >= SOUND_SPOILS;
      const isRepaired =
        wasError && random() >= (team.repairers[0] === culprit ? FAULTY_SPOILS : SOUND_SPOILS);
      team.cells--;
      if (!seems(wasError)) team.falseAlarms++;
      else if (seems(isRepaired)) team.right++;
      else team.badRepairs++;
      return splitByQuestion(teams);
    },
  };
};

function investigate(scenario: Scenario, strategy: Strategy, seed: number, limit: number) {
  const work = scenario(seededRandom(seed, 'repairs'), seededRandom(seed, 'validator'));
  const random = seededRandom(seed, 'policy');
  let evidence: FactorSet[] = [];
  for (let verdicts = 1; verdicts <= limit; verdicts++) {
    const [pool] = chooseToValidate({ strategy, budget: 1, pools: work.pools(), evidence, random });
    evidence = work.judge(pool);
    const [first] = blame(evidence, random);
    if (first.probability > CONVINCED) {
      return { verdicts, isRight: first.factor === work.culprit, isFalse: first.factor !== work.culprit };
    }
  }
  return { verdicts: limit, isRight: false, isFalse: false };
}

function summarise(scenario: Scenario, strategy: Strategy, seeds: number[], limit = MAX_VERDICTS) {
  const runs = seeds.map((seed) => investigate(scenario, strategy, seed, limit));
  const counts = runs.map(({ verdicts }) => verdicts).sort((a, b) => a - b);
  return {
    verdicts: mean(counts),
    median: (counts[(counts.length - 1) >> 1] + counts[counts.length >> 1]) / 2,
    right: mean(runs.map(({ isRight }) => Number(isRight))),
    accused: mean(runs.map(({ isFalse }) => Number(isFalse))),
  };
}

export function blameSimulation(): void {
  const seeds = seedsUpTo(SEEDS);
  for (const [culprit, scenario] of Object.entries({
    'faulty rule': rulesAtWork(true),
    'bad curator': badCurator,
  })) {
    console.log(`Blame for a ${culprit}: verdicts until one factor passes ${CONVINCED}, over ${SEEDS} seeds`);
    const [atRandom, ours] = [summarise(scenario, 'audit', seeds), summarise(scenario, 'isolate', seeds)];
    for (const [name, { verdicts, median }] of Object.entries({ 'at random': atRandom, isolate: ours })) {
      print(`${name}: verdicts`, `mean ${verdicts.toFixed(1)}, median ${median}`);
    }
    print(`at random: names the ${culprit}`, share(atRandom.right));
    printAgainst(`isolate: names the ${culprit}`, share(ours.right), 'at least .950', ours.right >= 0.95);
    printAgainst(
      'isolate: mean verdicts',
      ours.verdicts.toFixed(1),
      `at most ${TARGET_VERDICTS}`,
      ours.verdicts <= TARGET_VERDICTS,
    );
    const ratio = ours.verdicts / atRandom.verdicts;
    printAgainst('isolate: mean verdicts, against random', share(ratio), 'at most a third', ratio <= 1 / 3);
  }
  console.log(`Blame when nobody is at fault: ${VERDICTS_ON_SOUND_TEAM} verdicts, over ${SEEDS} seeds`);
  const { accused } = summarise(rulesAtWork(false), 'isolate', seeds, VERDICTS_ON_SOUND_TEAM);
  printAgainst('isolate: accuses someone', share(accused), 'at most .050', accused <= 0.05);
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
