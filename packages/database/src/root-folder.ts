import { fileURLToPath } from 'node:url';

/** The checkout, or the installed package, which is laid out alike. This file and the command's bundle are equally deep. */
export const rootFolder = fileURLToPath(new URL('../../..', import.meta.url));
