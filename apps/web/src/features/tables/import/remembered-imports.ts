import {
  type EarlierImport,
  earlierImportSchema,
  MAX_EARLIER_IMPORTS,
} from '@emend/api/files/earlier-import';
import { z } from 'zod';

const KEY = 'emend.imports.v1';

/** The last imports in this browser for which settings were chosen, newest first. */
export function rememberedImports(): EarlierImport[] {
  try {
    return z.array(earlierImportSchema).parse(JSON.parse(localStorage.getItem(KEY) ?? '[]'));
  } catch {
    // Storage is turned off, or this is the server.
    return [];
  }
}

/** An import with nothing chosen makes the browser forget what was chosen for that header before. */
export function rememberImport(latest: EarlierImport): void {
  // With no names to know it by, it would fit every file.
  if (latest.settings.headerLine === 0) return;
  const others = rememberedImports().filter(
    ({ header }) => JSON.stringify(header) !== JSON.stringify(latest.header),
  );
  const hasChoices = Object.values(latest.settings).some((value) => value !== undefined);
  try {
    localStorage.setItem(
      KEY,
      JSON.stringify([...(hasChoices ? [latest] : []), ...others].slice(0, MAX_EARLIER_IMPORTS)),
    );
  } catch {
    // The import does not depend on it.
  }
}
