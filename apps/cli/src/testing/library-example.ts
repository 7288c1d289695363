import { readFileSync } from 'node:fs';

/** The first program in the library's page of the manual, and what the page says that it prints. */
export function readLibraryExample(): { code: string; output: string } {
  const page = readFileSync(new URL('../../../../docs/library.md', import.meta.url), 'utf8');
  const found = /```js\n(.*?)```\s+```text\n(.*?)```/s.exec(page);
  if (!found) throw new Error('docs/library.md has no example with its output.');
  return { code: found[1], output: found[2] };
}
