import { createHash } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { AwsV4Signer } from 'aws4fetch';
import { DomUtils, parseDocument } from 'htmlparser2';
import { ConnectorError } from '../connector-error';
import { statusError } from '../download';
import type { Settings } from '../schema';
import { bodyOf, type Sending, send } from '../send';

/** A page of a thousand long names is a few megabytes. */
const ANSWER_BYTES = 16 * 2 ** 20;

/** By S3's error code. */
const ADVICE = new Map([
  ['NoSuchBucket', 'There is no such bucket.'],
  ['NoSuchKey', 'There is no such file.'],
  ['InvalidAccessKeyId', 'Check the access key.'],
  ['SignatureDoesNotMatch', 'Check the secret key.'],
  ['ExpiredToken', 'The session token has expired.'],
  ['AccessDenied', 'These keys may not do that.'],
  ['RequestTimeTooSkewed', 'Check the clock of the machine that Emend runs on.'],
  ['PermanentRedirect', 'Check the region.'],
  ['AuthorizationHeaderMalformed', 'Check the region.'],
]);

export const taken = () =>
  new ConnectorError('exists', 'There is already a file of that name. Choose another.');

export interface Call extends Pick<Sending, 'method' | 'headers' | 'body' | 'signal' | 'silenceMs'> {
  readonly key?: string;
  readonly query?: Record<string, string>;
}

/** The text of each element of a name, in an answer. */
type Xml = (tag: string) => string[];

export type Bucket = ReturnType<typeof bucketOf>;

export function bucketOf(settings: Settings<'s3'>, signal?: AbortSignal) {
  const { endpoint, region, bucket, accessKeyId, secretAccessKey, sessionToken, ca } = settings;
  const amazon = `s3.${region}.amazonaws.com${region.startsWith('cn-') ? '.cn' : ''}`;
  // Amazon's certificate does not cover a bucket with dots as a host name.
  const root =
    endpoint || bucket.includes('.')
      ? `${(endpoint ?? `https://${amazon}`).replace(/\/*([?#].*)?$/, '')}/${bucket}`
      : `https://${bucket}.${amazon}`;
  const host = new URL(root).hostname;

  /** The answer, whatever its status. */
  async function ask({ key, query = {}, method = 'GET', ...call }: Call): Promise<IncomingMessage> {
    const path = key === undefined ? '' : `/${key.split('/').map(encodeURIComponent).join('/')}`;
    const search = Object.entries(query).map(([name, value]) => `${name}=${encodeURIComponent(value)}`);
    const url = `${root}${path}${search.length > 0 ? '?' : ''}${search.join('&')}`;
    // Signed, so that the server refuses a body that was changed on the way.
    let headers: Record<string, string> = {
      ...call.headers,
      'x-amz-content-sha256': createHash('sha256')
        .update(call.body ?? '')
        .digest('hex'),
    };
    if (accessKeyId) {
      const keys = { accessKeyId, secretAccessKey, sessionToken };
      const signed = await new AwsV4Signer({ ...keys, service: 's3', region, method, url, headers }).sign();
      headers = Object.fromEntries(signed.headers);
    }
    return send(url, { signal, ...call, method, headers, ca });
  }

  async function xmlOf(response: IncomingMessage): Promise<Xml> {
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of bodyOf(response, host, signal)) {
      size += chunk.length;
      if (size > ANSWER_BYTES) throw notS3();
      chunks.push(chunk);
    }
    const document = parseDocument(Buffer.concat(chunks).toString(), { xmlMode: true });
    return (tag) =>
      DomUtils.getElementsByTagName(tag, document).map((element) => DomUtils.textContent(element));
  }

  const notS3 = () =>
    new ConnectorError('rejected', `${host} does not answer as S3 does. Check the endpoint.`);

  /** The answer, if it is a success. */
  async function call(request: Call): Promise<IncomingMessage> {
    const response = await ask(request);
    const { statusCode = 0 } = response;
    if (statusCode < 300) return response;
    const [code] = await xmlOf(response).then(
      (xml) => xml('Code'),
      () => [],
    );
    throw statusCode === 412 ? taken() : statusError(host, statusCode, ADVICE.get(code));
  }

  /** An answer whose outer element is `expected`. S3 may send an error after it has answered 200. */
  async function callForXml(request: Call, expected: string): Promise<Xml> {
    const xml = await xmlOf(await call(request));
    if (xml(expected).length > 0) return xml;
    if (xml('Error').length === 0) throw notS3();
    throw xml('Code')[0] === 'PreconditionFailed'
      ? taken()
      : new ConnectorError('unreachable', `${host} could not finish the request.`);
  }

  return { host, ask, call, callForXml };
}
