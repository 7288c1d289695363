import { z } from 'zod';

const NEEDED = 'EMEND_SECRET must have 32 characters or more';

export const readSecret = () => z.string(NEEDED).min(32, NEEDED).parse(process.env.EMEND_SECRET);
