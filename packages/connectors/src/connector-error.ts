/**
 * `forbidden`: the guard refused the address. `unreachable`: it may work if tried again. `denied`: the server
 * refused the credentials. `exists`: the name is taken. `rejected`: whatever else cannot work as it was asked.
 */
type Code = 'forbidden' | 'unreachable' | 'denied' | 'missing' | 'empty' | 'exists' | 'rejected';

/** Its message is for a person. It has no `cause`, as a driver's error may hold the settings. */
export class ConnectorError extends Error {
  override readonly name = 'ConnectorError';

  constructor(
    readonly code: Code,
    message: string,
  ) {
    super(message);
  }
}

export const timedOut = (host: string) =>
  new ConnectorError('unreachable', `${host} did not answer in time.`);

const NETWORK: [code: RegExp, Code, (host: string) => string][] = [
  [/^(ENOTFOUND|EAI_)/, 'unreachable', (host) => `No host is named ${host}.`],
  [/^ECONNREFUSED/, 'unreachable', (host) => `${host} refused the connection. Check the port.`],
  [/^E(HOST|NET)UNREACH|^EADDRNOTAVAIL/, 'unreachable', (host) => `There is no route to ${host}.`],
  [/^ETIMEDOUT/, 'unreachable', (host) => timedOut(host).message],
  [/ALTNAME/, 'rejected', (host) => `The certificate of ${host} is for another name.`],
  [/CERT_HAS_EXPIRED/, 'rejected', (host) => `The certificate of ${host} has expired.`],
  [
    /CERT|^UNABLE_TO_/,
    'rejected',
    (host) =>
      `The certificate of ${host} is not trusted. Give the certificate of the authority that signed it.`,
  ],
  [/^(EPROTO|ERR_SSL)/, 'rejected', (host) => `${host} does not speak TLS on this port.`],
  [/^HPE_/, 'rejected', (host) => `${host} does not speak HTTP on this port.`],
];

/** Words a failure of the network, as opposed to a server's answer. */
export function networkError(error: unknown, host: string): ConnectorError {
  if (error instanceof ConnectorError) return error;
  const { code = '' } = error as NodeJS.ErrnoException;
  const known = NETWORK.find(([pattern]) => pattern.test(code));
  return known
    ? new ConnectorError(known[1], known[2](host))
    : new ConnectorError('unreachable', `The connection to ${host} was lost.`);
}
