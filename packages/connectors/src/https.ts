import type { IncomingMessage } from 'node:http';
import querystring from 'node:querystring';
import { ConnectorError } from './connector-error';
import { fileBytes, statusError } from './download';
import type { Settings } from './schema';
import { send } from './send';
import type { Connector, Reach } from './types';

const REDIRECTS = [301, 302, 303, 307, 308];
const MOST_REDIRECTS = 5;

/** One file, at one address. No message has more of the address than its host, as a signed link is a secret. */
export function https({ url, headerName, headerValue, ca }: Settings<'https'>, { signal }: Reach): Connector {
  const start = new URL(url);
  const name = fileName(start);

  async function get(): Promise<{ response: IncomingMessage; host: string }> {
    let address = start;
    let hasLeft = false;
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      // Nor does the secret return with a redirect back, to a path that another origin chose.
      hasLeft ||= address.origin !== start.origin;
      const headers = {
        'user-agent': 'Emend',
        ...(headerValue && !hasLeft && { [headerName]: headerValue }),
      };
      const response = await send(address, { headers, ca, signal });
      const {
        statusCode = 0,
        headers: { location },
      } = response;
      if (statusCode === 200) return { response, host: address.hostname };
      response.destroy();
      if (!REDIRECTS.includes(statusCode) || !location) throw statusError(address.hostname, statusCode);
      const next = URL.parse(location, address.href);
      if (next?.protocol !== 'https:')
        throw new ConnectorError(
          'forbidden',
          `${address.hostname} redirects to an address that is not HTTPS.`,
        );
      address = next;
    }
    throw new ConnectorError('rejected', `${start.hostname} redirects more than ${MOST_REDIRECTS} times.`);
  }

  return {
    test: async () => void (await get()).response.destroy(),
    list: async () => ({ sources: [{ file: name }], isCut: false }),
    async read() {
      const { response, host } = await get();
      return { name, bytes: fileBytes(response, host, signal) };
    },
  };
}

const fileName = ({ pathname, hostname }: URL) =>
  querystring
    .unescape(pathname)
    .split(/[/\\]/)
    .findLast(Boolean)
    ?.replace(/\p{Cc}/gu, '_') ?? hostname;
