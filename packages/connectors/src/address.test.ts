import dns from 'node:dns';
import { promisify } from 'node:util';
import { afterEach, expect, test, vi } from 'vitest';
import { guarded, isRefused, refuseHost } from './address';

// Nothing here opens a socket.
afterEach(() => vi.restoreAllMocks());

test.each([
  ...[
    '169.254.0.1',
    '0.0.0.0',
    '224.0.0.1',
    '255.255.255.255',
    '100.100.100.200',
    '::',
    'fe80::1',
    'FEBF::1%eth0',
    'ff02::1',
  ],
  ...[
    '::ffff:169.254.0.1',
    '::ffff:a9fe:1',
    '::169.254.0.1',
    '::a9fe:1',
    '64:ff9b::a9fe:1',
    '2002:a9fe:1::',
    'fd00:ec2:0::0254',
  ],
])('%s is refused', (address) => expect(isRefused(address)).toBe(true));

test.each([
  '127.0.0.1',
  '::1',
  '10.1.2.3',
  '192.168.0.9',
  '169.253.0.1',
  'fd00::1',
  '2001:db8::1',
  '::ffff:10.0.0.1',
])('%s is allowed', (address) => expect(isRefused(address)).toBe(false));

test.each(['0xa9fe0001', '2851995649', '0251.0376.0.1', '169.254.1', '[::ffff:169.254.0.1]'])(
  '%s is refused in a URL',
  (host) => {
    expect(() => refuseHost(new URL(`https://${host}/`).hostname)).toThrow('link-local');
  },
);

test.each(['/var/run/postgresql', '@abstract', '\\\\.\\pipe\\db', ''])('%j is no host', (host) => {
  expect(() => refuseHost(host)).toThrow('Unix sockets');
});

test('a name is refused if any of its addresses is', async () => {
  const resolving = (...addresses: string[]) => {
    const found = addresses.map((address) => ({ address, family: 4 }));
    vi.spyOn(dns, 'lookup').mockImplementation(((
      _host: string,
      _options: object,
      done: (...answer: unknown[]) => void,
    ) => done(null, found)) as never);
    return promisify(guarded('db.example').lookup)('db.example', {});
  };
  expect(await resolving('10.0.0.1')).toBe('10.0.0.1');
  await expect(resolving('10.0.0.1', '169.254.0.1')).rejects.toMatchObject({ code: 'forbidden' });
});

test('only a public address passes for one', () => {
  const others = [
    '127.0.0.1',
    '::1',
    '10.1.2.3',
    '100.64.0.1',
    'fd00::1',
    '::ffff:10.0.0.1',
    '64:ff9b::a00:1',
  ];
  const passing = [...others, '11.0.0.1', '64:ff9b::b00:1'].filter((address) => !isRefused(address, true));
  expect(passing).toEqual(['11.0.0.1', '64:ff9b::b00:1']);
});
