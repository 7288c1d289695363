import dns from 'node:dns';
import { isIP, type LookupFunction } from 'node:net';
import ipaddr from 'ipaddr.js';
import { ConnectorError } from './connector-error';

const REFUSED_RANGES = ['linkLocal', 'unspecified', 'multicast', 'broadcast'];
/** The metadata services that are not link-local: Amazon's and Google's on IPv6, and Alibaba's. */
const METADATA = ['fd00:ec2::254', 'fd20:ce::254', '100.100.100.200'];
/** IPv6 ranges that carry an IPv4 address, and the byte at which it starts. */
const CARRIERS = Object.entries({
  '::/96': 12,
  '::ffff:0:0/96': 12,
  '::ffff:0:0:0/96': 12,
  '64:ff9b::/96': 12,
  '64:ff9b:1::/48': 12,
  '2002::/16': 2,
}).map(([range, start]) => ({ range: ipaddr.IPv6.parseCIDR(range), start }));

/** Private and loopback addresses are allowed unless `isPublicOnly`, as that is where a team's databases are. */
export function isRefused(text: string, isPublicOnly = false): boolean {
  const address = ipaddr.parse(text.replace(/%.*/, ''));
  const range = address.range();
  if (REFUSED_RANGES.includes(range) || METADATA.includes(address.toString())) return true;
  const carrier = address instanceof ipaddr.IPv6 && CARRIERS.find(({ range }) => address.match(range));
  if (!carrier || range === 'loopback') return isPublicOnly && range !== 'unicast';
  return isRefused(
    address
      .toByteArray()
      .slice(carrier.start, carrier.start + 4)
      .join('.'),
    isPublicOnly,
  );
}

const forbidden = (host: string, isPublicOnly: boolean) =>
  new ConnectorError(
    'forbidden',
    `Emend does not connect to ${host}: it is ${isPublicOnly ? 'not a public' : 'a link-local or reserved'} address.`,
  );

/** Refuses what can be told without DNS. Gives the host without a URL's brackets. */
export function refuseHost(given: string, isPublicOnly = false): string {
  const host = given.replace(/^\[(.*)\]$/, '$1');
  if (!/^[^/\\@\0]+$/.test(host))
    throw new ConnectorError(
      'forbidden',
      'Give a host name or an IP address. Emend does not use Unix sockets.',
    );
  if (isIP(host) && isRefused(host, isPublicOnly)) throw forbidden(host, isPublicOnly);
  return host;
}

/**
 * Options for any of Node's sockets, which look up names only. The socket dials the very addresses that were
 * checked, so a second answer from DNS cannot differ.
 */
export function guarded(host: string, isPublicOnly = false): { host: string; lookup: LookupFunction } {
  return {
    host: refuseHost(host, isPublicOnly),
    lookup: (name, options, done) =>
      dns.lookup(name, { ...options, all: true }, (error, found) => {
        if (error) done(error, []);
        else if (found.some(({ address }) => isRefused(address, isPublicOnly)))
          done(forbidden(name, isPublicOnly), []);
        else if (options.all) done(null, found);
        else done(null, found[0].address, found[0].family);
      }),
  };
}
