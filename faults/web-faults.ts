import assert from 'node:assert/strict';
import { request } from 'node:http';
import { during, type Fault, oneOf } from './fault';
import { until } from './until';

const SENT_BYTES = 1.5 * 1024 ** 2;

const killUploading: Fault = {
  name: 'kill-web-in-upload',
  async strike({ cluster, work, random }) {
    const { probe } = cluster;
    const index = oneOf([0, 1], random);
    const upload = request(`${cluster.webUrls[index]}/internal/upload?name=half.csv`, {
      method: 'POST',
      headers: { ...work.team.curator.headers, 'content-length': 2 * SENT_BYTES },
    });
    const answer = new Promise((resolve) => upload.on('response', resolve).on('error', resolve));
    upload.write(Buffer.alloc(SENT_BYTES, 'a\n'));
    const half = `SELECT FROM "Upload" JOIN "UploadPart" ON "uploadId" = id WHERE name = 'half.csv'`;
    await probe.first('part of the file is stored', half);
    await cluster.kill(`web-${index}`);
    assert((await answer) instanceof Error, 'The upload was cut off');
    cluster.refill();
    await work.importTable();
    await until('the half upload is cleared away', async () => (await probe.rows(half)).length === 0, 100);
    return `killed web-${index} with half a file stored, which was cleared away`;
  },
};

const killAccepting = (moment: 'writing' | 'committing'): Fault => ({
  name: `kill-web-${moment}-accept`,
  async strike({ cluster, work }) {
    const gate = await cluster.probe.close(`${moment} review`);
    const accepted = until('there is a pattern to accept', () => work.accept(), 100);
    return during(accepted, async () => {
      const { process } = await gate.caught();
      await cluster.kill(process);
      await gate.open();
      cluster.refill();
      return `killed ${process} ${moment} a bulk accept, which the client sent again`;
    });
  },
});

export const WEB_FAULTS: Fault[] = [killUploading, killAccepting('writing'), killAccepting('committing')];
