import { pipeline } from 'node:stream';
import { createGzip } from 'node:zlib';
import type { Extract } from '@emend/connectors';
import { LIMITS } from '@emend/formats/lean';
import { authorise } from '../../access/authorise';
import type { Run } from '../../generated/client';
import { held } from '../../platform/runs/lease';
import type { Services } from '../../platform/services/services';
import { importInputSchema } from '../uploads/start-import';
import { storeUpload } from '../uploads/store-upload';
import type { Origin } from './origin';
import { asRequester, authoriseReading, reach, SourceRefusal } from './reach';
import { openSettings } from './settings';

/** Longer than a connector waits, as its words are the better ones. */
const STALL_MS = 600_000;

/** With room to take the next rows while a thread packs these. */
const GZIP = { level: 1, chunkSize: 2 ** 18, writableHighWaterMark: 2 ** 22 };

/** A database's rows repeat every column's name. To pack them costs far less than to store and fetch them whole. */
const gzipped = ({ name, bytes }: Extract): Extract => ({
  name: `${name}.gz`,
  // A fault at either end comes out of the stream, so the callback has nothing to do.
  bytes: pipeline(bytes, createGzip(GZIP), () => {}),
});

/** Gives a claimed import with its upload, which is first read through its connection if it has none yet. */
export async function extractSource(
  services: Services,
  run: Run,
  signal: AbortSignal,
  onStage: (stage: string) => void,
): Promise<Run> {
  const { db } = services;
  const { from } = importInputSchema.parse(run.input);
  if (!from) return run;
  const { connectionId, source } = from;
  const context = await asRequester(services, run);
  const { datasetId } = run.tableId ? (await authorise(context, run.tableId, 'browse')).table : run;
  const connection = await authoriseReading(context, datasetId ?? undefined, connectionId);
  if (run.uploadId) return run;

  onStage('Reading the source');
  const { uploadId, shape } = await reach(
    services,
    openSettings(services, connection),
    async (connector) => {
      const { shape, ...read } = await connector.read(source);
      const file = shape ? gzipped(read) : read;
      const name = file.name.slice(-255);
      return {
        shape,
        ...(await storeUpload(context, { ...file, name, maxBytes: LIMITS.bytes, stallMs: STALL_MS })),
      };
    },
    signal,
  ).catch(async (error) => {
    if (error instanceof SourceRefusal)
      await db.run.updateMany({ where: held(run), data: { sourceError: error.failure.code } });
    throw error;
  });
  const origin: Origin = { format: 1, source, shape };
  await db.upload.update({ where: { id: uploadId }, data: { connectionId, origin } });
  await db.run.updateMany({ where: held(run), data: { uploadId } });
  return { ...run, uploadId };
}
