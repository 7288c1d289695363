import contentDisposition from 'content-disposition';

/** With room for the rest within the 255 bytes that file systems allow, unless most are not Latin. */
const MAX_NAME_PART = 100;

/** The library would take a slash for a folder, and drop what comes before it. */
const namePart = (text: string) => [...text.replace(/[/\\\p{Cc}]/gu, '-')].slice(0, MAX_NAME_PART).join('');

interface Download {
  readonly name: string;
  readonly about: string;
  readonly type: { extension: string; mediaType: string };
  readonly file: ReadableStream<Uint8Array>;
}

export function attachment({ name, about, type, file }: Download): Response {
  const fileName = `${namePart(name)} (${namePart(about)}).${type.extension}`;
  return new Response(file, {
    headers: {
      'Content-Type': type.mediaType,
      'Content-Disposition': contentDisposition(fileName),
      // For a page that fetches the file, and would otherwise have to parse the line above.
      'Emend-File-Name': encodeURIComponent(fileName),
    },
  });
}
