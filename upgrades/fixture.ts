import { readdirSync } from 'node:fs';
import { join } from 'node:path';

const FOLDER = join(import.meta.dirname, 'fixtures');

/** The versions that have a fixture, oldest first. */
export const keptVersions = () =>
  readdirSync(FOLDER).sort((one, other) => one.localeCompare(other, 'en', { numeric: true }));

export const filesOf = (version: string) => ({
  folder: join(FOLDER, version),
  /** As `emend backup` writes it. */
  backup: join(FOLDER, version, 'backup.zip'),
  /** Of the last release, as it was downloaded. */
  auditPack: join(FOLDER, version, 'audit-pack.zip'),
  /** The ids that the test needs, and what the invented people hold outside the database: keys, a cookie and a link. */
  handles: join(FOLDER, version, 'handles.json'),
  /** What that version's API answered, a request to a line. */
  answers: join(FOLDER, version, 'answers.jsonl'),
});
