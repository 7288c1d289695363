import { mkdir, rm, writeFile } from 'node:fs/promises';
import { backUp } from '@emend/database/backup';
import { test } from 'vitest';
import { setUpSite } from '@/server/testing/site';
import { version } from '../package.json';
import { filesOf } from './fixture';
import { send } from './installation';
import { recordAnswers } from './record-answers';
import { tellStory } from './story/tell-story';

// `npm run db:fixture` runs this under Vitest, for the sake of the tests' Postgres and their helpers.

const site = await setUpSite();

test(`makes the fixture of version ${version}`, { timeout: 600_000 }, async () => {
  const handles = await tellStory(site);
  const answers = await recordAnswers(site.services, handles);
  const { keys, tableId, releaseId } = handles;
  const pack = await send(keys.admin, `GET /tables/${tableId}/releases/${releaseId}/audit-pack`);

  const files = filesOf(version);
  await rm(files.folder, { recursive: true, force: true });
  await mkdir(files.folder, { recursive: true });
  await writeFile(files.auditPack, Buffer.from(await pack.arrayBuffer()));
  await writeFile(files.handles, `${JSON.stringify(handles, null, 2)}\n`);
  await writeFile(
    files.answers,
    answers.map((line) => `${JSON.stringify(line)}\n`),
  );
  await backUp(site.services.settings.databaseUrl, files.backup);
});
