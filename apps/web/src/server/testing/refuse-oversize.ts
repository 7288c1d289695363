// A process of its own, so that its memory can be capped. It prints each refusal, and how much it grew meanwhile.
import { createReadStream } from 'node:fs';
import { readTable } from '@emend/formats';
import { Browser } from './browser';

const { cookies, agentKey, workbook } = JSON.parse(process.argv[2]);
const browser = new Browser(new Map(cookies));
const MEGABYTE = 1024 ** 2;

/** Never ends, so whatever reads it whole runs out of memory. */
function endless(start: string, repeated: string): ReadableStream<Uint8Array> {
  const piece = repeated.repeat(Math.ceil(65_536 / repeated.length));
  return new ReadableStream({
    start: (controller) => controller.enqueue(Buffer.from(start)),
    pull: (controller) => controller.enqueue(Buffer.from(piece)),
  });
}

async function post(path: string, headers = {}) {
  const response = await browser.send('POST', path, endless('["', 'x'), headers);
  const { error, message = error.message } = await response.json();
  return `${response.status} ${message}`;
}

const read = (bytes: AsyncIterable<Uint8Array>) =>
  readTable(bytes).then(
    () => 'read',
    ({ message }) => message,
  );

const CASES = {
  call: () => post('/internal/call/listDatasets'),
  lyingCall: () => post('/internal/call/listDatasets', { 'content-length': '2' }),
  strangersCall: () => post('/internal/call/listDatasets', { cookie: null }),
  signIn: () => post('/api/auth/sign-in/email'),
  answer: () => post('/api/v1/agent/tasks/1/answer', { authorization: `Bearer ${agentKey}` }),
  upload: () => post('/internal/upload?name=a.csv', { 'content-length': String(4097 * MEGABYTE) }),
  rows: () => read(endless('a\n', '1\n')),
  columns: () => read(endless('', `${'a,'.repeat(600)}a\n`)),
  cell: () => read(endless('a,b\n', `1,${'x'.repeat(100_001)}\n`)),
  line: () => read(endless('a,b\n1,', 'x')),
  jsonLine: () => read(endless('{"a":"', 'x')),
  workbook: () => read(createReadStream(workbook)),
};

await browser.isSignedIn();
const before = process.resourceUsage().maxRSS;
const refusals: Record<string, string> = {};
for (const [name, attempt] of Object.entries(CASES)) refusals[name] = await attempt();
console.log(JSON.stringify({ refusals, grewMegabytes: (process.resourceUsage().maxRSS - before) / 1024 }));
process.exit();
