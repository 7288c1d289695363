import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import getPort from 'get-port';
import { bucketOf } from '../s3/bucket';
import type { Settings } from '../schema';
import { pathTo, scratchFolder, serve } from './programs';

/** SeaweedFS, as S3 with one empty bucket. */
export async function startSeaweed() {
  const folder = await scratchFolder();
  const ports: Record<string, number> = {};
  for (const part of ['master', 'volume', 'filer', 's3'])
    for (const name of [`${part}.port`, `${part}.port.grpc`])
      ports[name] = await getPort({ host: '127.0.0.1' });
  const connection: Settings<'s3'> = {
    kind: 's3',
    endpoint: `http://127.0.0.1:${ports['s3.port']}`,
    region: 'us-east-1',
    bucket: 'tables',
    folder: '',
    accessKeyId: 'tester',
    secretAccessKey: 'a/secret+key',
    sessionToken: '',
  };
  const credentials = [{ accessKey: connection.accessKeyId, secretKey: connection.secretAccessKey }];
  const identities = [{ name: 'tester', credentials, actions: ['Admin', 'Read', 'Write', 'List'] }];
  await writeFile(join(folder, 's3.json'), JSON.stringify({ identities }));
  const args = [
    ...['server', '-dir=.', '-ip=127.0.0.1', '-ip.bind=127.0.0.1', '-master.telemetry=false'],
    ...['-master.volumeSizeLimitMB=64', '-volume.max=50', '-volume.minFreeSpace=0'],
    ...['-s3', '-s3.config=s3.json', '-s3.ip.bind=127.0.0.1', '-s3.port.iceberg=0'],
    ...[`-s3.localSocket=${folder}/s3.sock`, `-filer.localSocket=${folder}/filer.sock`],
    ...Object.entries(ports).map(([name, port]) => `-${name}=${port}`),
  ];
  const bucket = bucketOf(connection);
  // It makes a bucket before it has anywhere to keep a file.
  const stop = await serve(pathTo('weed'), args, folder, async () => {
    (await bucket.ask({ method: 'PUT' })).destroy();
    (await bucket.call({ method: 'PUT', key: 'probe', body: 'probe' })).destroy();
    (await bucket.call({ method: 'DELETE', key: 'probe' })).destroy();
  });
  return { connection, stop };
}
