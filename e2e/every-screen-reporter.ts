import { readdirSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import type { FullConfig, FullResult, Reporter, Suite } from '@playwright/test/reporter';

const APP = join(import.meta.dirname, '../apps/web/src/app');

const isParameter = (segment: string) => segment.startsWith('[');

/** Each page's segments, without route groups. As in Next, a fixed name comes before a parameter. */
function listRoutes(): string[][] {
  return readdirSync(APP, { recursive: true, encoding: 'utf8' })
    .filter((file) => basename(file) === 'page.tsx')
    .map((file) =>
      dirname(file)
        .split(sep)
        .filter((segment) => !segment.startsWith('(')),
    )
    .sort((a, b) => a.filter(isParameter).length - b.filter(isParameter).length);
}

function serves(route: string[], pathname: string): boolean {
  const segments = pathname.split('/').filter(Boolean);
  return (
    route.length === segments.length && route.every((name, at) => isParameter(name) || name === segments[at])
  );
}

/** Fails a run of all the specs in which some page of the web app never met `checkScreen`. */
export default class EveryScreenReporter implements Reporter {
  private suite?: Suite;

  onBegin(_config: FullConfig, suite: Suite) {
    this.suite = suite;
  }

  async onEnd({ status }: FullResult) {
    const tests = (this.suite?.allTests() ?? []).filter(({ results }) => results.length > 0);
    const ran = new Set(tests.map(({ location }) => basename(location.file)));
    const specs = readdirSync(import.meta.dirname).filter((name) => name.endsWith('.spec.ts'));
    if (status !== 'passed' || specs.some((spec) => !ran.has(spec))) return;

    const routes = listRoutes();
    const checked = tests
      .flatMap(({ annotations }) => annotations.filter(({ type }) => type === 'checked screen'))
      .map(({ description = '' }) => routes.find((route) => serves(route, description)));
    const missed = routes.filter((route) => !checked.includes(route));
    for (const route of missed) console.error(`No spec calls checkScreen on /${route.join('/')}.`);
    if (missed.length > 0) return { status: 'failed' as const };
    console.log(`All ${routes.length} pages were checked, in ${checked.length} states.`);
  }

  printsToStdio = () => false;
}
