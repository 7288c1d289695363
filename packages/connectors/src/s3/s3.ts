import querystring from 'node:querystring';
import { ConnectorError } from '../connector-error';
import { fileBytes } from '../download';
import { LISTED } from '../limits';
import type { Settings } from '../schema';
import type { Connector, Reach } from '../types';
import { bucketOf } from './bucket';
import { upload } from './upload';

export function s3(settings: Settings<'s3'>, { signal }: Reach): Connector {
  const bucket = bucketOf(settings, signal);
  const folder = settings.folder.replace(/^\/+/, '').replace(/[^/]$/, '$&/');

  function keyOf(file: string): string {
    // An address drops these, and so could leave the folder, or the bucket.
    if (/(^|\/)\.{0,2}(\/|$)/.test(folder + file) || !file.isWellFormed())
      throw new ConnectorError('rejected', 'No part of a file’s name may be empty, “.” or “..”.');
    return folder + file;
  }

  async function page(prefix: string, most: number, token?: string) {
    // XML cannot hold every character of a name.
    const query = {
      'list-type': '2',
      'encoding-type': 'url',
      'max-keys': `${most}`,
      prefix: folder + prefix,
    };
    const xml = await bucket.callForXml(
      { query: { ...query, ...(token && { 'continuation-token': token }) } },
      'ListBucketResult',
    );
    const isEncoded = xml('EncodingType')[0] === 'url';
    const keys = xml('Key').map((key) => (isEncoded ? querystring.unescape(key.replaceAll('+', ' ')) : key));
    return { keys, next: xml('IsTruncated')[0] === 'true' ? xml('NextContinuationToken')[0] : undefined };
  }

  return {
    test: async () => void (await page('', 1)),
    async list(prefix = '') {
      let { keys, next } = await page(prefix, LISTED);
      // A page may be short, or even empty, with more to come.
      for (let pages = 1; next && keys.length < LISTED && pages < LISTED; pages++) {
        const more = await page(prefix, LISTED - keys.length, next);
        [keys, next] = [[...keys, ...more.keys], more.next];
      }
      const files = keys.filter((key) => !key.endsWith('/'));
      return { sources: files.map((key) => ({ file: key.slice(folder.length) })), isCut: next !== undefined };
    },
    async read(source) {
      if (!('file' in source)) throw new ConnectorError('rejected', 'A bucket has no tables. Name a file.');
      const response = await bucket.call({ key: keyOf(source.file) });
      return { name: source.file.replace(/^.*[/\\]/s, ''), bytes: fileBytes(response, bucket.host, signal) };
    },
    writeFile: async (file) => upload(bucket, keyOf(file.file), file),
  };
}
