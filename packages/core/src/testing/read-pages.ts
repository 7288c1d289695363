/** Every page of a list that goes by key. `between` may change the list after each. */
export async function readPages<Page extends { next: unknown }>(
  read: (page: { after?: unknown; limit: number }) => Promise<Page>,
  limit: number,
  between?: (page: Page) => Promise<unknown>,
): Promise<Page[]> {
  const pages: Page[] = [];
  do {
    pages.push(await read({ after: pages.at(-1)?.next, limit }));
    await between?.(pages[pages.length - 1]);
  } while (pages[pages.length - 1].next !== null);
  return pages;
}
