export const mean = (numbers: readonly number[]) => numbers.reduce((a, b) => a + b, 0) / numbers.length;
export const seedsUpTo = (count: number) => Array.from({ length: count }, (_, at) => at + 1);
export const share = (value: number) => value.toFixed(3).replace(/^0/, '');

export function print(name: string, value: string): void {
  console.log(`  ${name.padEnd(58)}${value}`);
}

/** An accuracy target: missing it fails the run. */
export function printAgainst(name: string, value: string, target: string, isMet: boolean): void {
  print(name, `${value.padEnd(8)}${isMet ? 'meets' : 'MISSES'} the target of ${target}`);
  if (!isMet) process.exitCode = 1;
}

/** The median and the worst of five calls, in CPU time so that a busy machine matters less. Times fail nothing. */
export function printTime<Result>(
  name: string,
  run: () => Result,
  describe?: (result: Result) => string,
): void {
  let note = '';
  const times = seedsUpTo(5).map(() => {
    const start = process.cpuUsage();
    const result = run();
    const { user, system } = process.cpuUsage(start);
    if (describe) note = `, ${describe(result)}`;
    return Math.ceil((user + system) / 1000);
  });
  times.sort((a, b) => a - b);
  print(name, `${times[2]} ms (worst ${times[4]})${note}`);
}
