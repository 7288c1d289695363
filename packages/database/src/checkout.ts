import { createRequire } from 'node:module';
import { join } from 'node:path';

/** Found by way of this package's name, as this code also runs from the command's bundle. */
export const checkout = join(createRequire(import.meta.url).resolve('@emend/database'), '../../../..');
