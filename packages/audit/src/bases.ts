import { isDeepStrictEqual } from 'node:util';
import type { Sheet } from '@emend/recipe';
import { type Action, ENTRY, LAYOUTS, type Layout, type Original, originalEntry } from './format';
import { Mismatch, quote } from './mismatch';
import { type Base, baseOf, buildOn, cellsIn, readOriginal, readRowNumbers } from './read-original';
import { standingUndos } from './replay';
import { runStep } from './run-step';
import type { Archive } from './zip';

type Headers = Map<number, string>;

/** A script as far as it has run. */
interface Progress {
  readonly file: Base;
  readonly headers: Headers;
  readonly script: Layout['script'];
  readonly sheet: Sheet;
  /** Of the actions that made its steps. */
  readonly versions: readonly number[];
  readonly movesRows: boolean;
}

/** Makes the table that decisions are made on, at any point of a history, from a pack's files and steps. */
export class Bases {
  /** The last of each, which the next most likely follows from. */
  private loaded?: { version: number; file: Base };
  private laidOut?: { layout: Layout; progress: Progress; base: Base };

  constructor(
    private readonly archive: Archive,
    private readonly originals: readonly Original[],
    private readonly actions: readonly Action[],
    private readonly layouts: readonly Layout[],
  ) {}

  open = async (load: number, version?: number): Promise<Base> => {
    const layout = this.layouts.find((one) => one.version === version);
    const file = await this.openLoad(load);
    return layout ? this.layOut(file, layout) : file;
  };

  /** The table's columns at the end of the history, by number and in order. */
  headers(): Headers {
    const layout = this.layouts.at(-1);
    if (!layout) return this.filedHeaders(this.actions.length);
    return new Map(layout.columns.map(({ column, header }) => [column, header]));
  }

  private earlierOf(original: Original): Original | undefined {
    const { version, buildsOn } = original;
    const earlier = this.originals.find((other) => other.version === buildsOn && buildsOn < version);
    if (earlier || buildsOn === undefined) return earlier;
    throw new Mismatch(`${ENTRY.manifest} has no earlier file for ${originalEntry(original)} to build on.`);
  }

  private async openLoad(version: number): Promise<Base> {
    if (this.loaded?.version === version) return this.loaded.file;
    const [original] = this.originals.filter((one) => one.version === version);
    const [earlier, own] = [this.earlierOf(original), await readOriginal(this.archive, original)];
    this.loaded = { version, file: earlier ? buildOn(await this.openLoad(earlier.version), own) : own };
    return this.loaded.file;
  }

  /** A file that builds on another leaves that one's headers as they are. */
  private headersOf(original: Original): [number, string][] {
    const earlier = this.earlierOf(original);
    const own = original.columns.flatMap(({ column, header }): [number, string][] =>
      column ? [[column, header]] : [],
    );
    return [...own, ...(earlier ? this.headersOf(earlier) : [])];
  }

  /** The files' columns at a version, each with its header from the newest file that has it, undone files last. */
  private filedHeaders(at: number): Headers {
    const undos = standingUndos(this.actions.slice(0, at));
    const made = this.originals.filter(({ version }) => version <= at);
    const kept = made.filter(({ version }) => !this.actions[(undos.get(version) ?? 0) - 1]?.dropsColumns);
    const live = made.filter(({ version }) => !undos.has(version));
    const headers = new Map([...kept, ...live].flatMap((original) => this.headersOf(original)));
    return new Map([...headers].sort(([a], [b]) => a - b));
  }

  private async runScript(file: Base, { version, script }: Layout): Promise<Progress> {
    const headers = this.filedHeaders(version);
    const last = this.laidOut?.progress;
    const goesOn =
      last?.file === file &&
      isDeepStrictEqual([last.headers, last.script], [headers, script.slice(0, last.script.length)]);
    const columns = [...headers].map(([id, name]) => ({ id, name, cells: cellsIn(file, id) }));
    const start = {
      script: [],
      sheet: { columns, rowCount: file.rows.length },
      versions: [],
      movesRows: false,
    };
    let { sheet, versions, movesRows, script: done } = goesOn ? last : start;
    for (const entry of script.slice(done.length)) {
      const ran = await runStep(this.archive, entry, sheet);
      [sheet, versions, movesRows] = [ran.sheet, [...versions, ran.version], movesRows || ran.movesRows];
    }
    return { file, headers, script, sheet, versions, movesRows };
  }

  /** Why a layout is not what its script gives, if it is not. */
  private objectionTo({ version, columns, script, rows }: Layout, { sheet, versions, movesRows }: Progress) {
    const undos = standingUndos(this.actions.slice(0, version));
    const stray = versions.findIndex(
      (made) => made > version || undos.has(made) || this.actions[made - 1].kind !== 'step',
    );
    if (stray >= 0) return `runs ${script[stray].step}, which is no step that was then in force`;
    const given = sheet.columns.map(({ id, name }) => ({ column: id, header: name }));
    const place = [...columns, undefined].findIndex((column, at) => !isDeepStrictEqual(column, given[at]));
    if (place >= 0)
      return `has ${quote(columns[place])} in place ${place + 1}, but its steps give ${quote(given[place])}`;
    if (movesRows !== (rows !== null)) return 'must number its rows if a step is on rows, and only then';
  }

  private async layOut(file: Base, layout: Layout): Promise<Base> {
    const last = this.laidOut;
    const progress = await this.runScript(file, layout);
    const name = `The layout of version ${layout.version} in ${LAYOUTS}`;
    const objection = this.objectionTo(layout, progress);
    if (objection) throw new Mismatch(`${name} ${objection}.`);

    const { sheet, headers } = progress;
    const hasSameRows = last?.layout.rows === layout.rows && last.base.rows.length === sheet.rowCount;
    const readRows = (rows: string) =>
      hasSameRows
        ? last.base
        : readRowNumbers(this.archive, rows, sheet.rowCount, `version ${layout.version}`);
    const laidOut = new Map(sheet.columns.map(({ id, cells }) => [id, cells]));
    // The rows that were set aside fit only the file's own shape.
    const keepsShape = !layout.rows && `${[...laidOut.keys()]}` === `${[...headers.keys()]}`;
    const numbering = layout.rows ? await readRows(layout.rows) : file;
    const base = { ...baseOf(numbering, laidOut, keepsShape ? file.setAside : []), laidOut };
    this.laidOut = { layout, progress, base };
    return base;
  }
}
