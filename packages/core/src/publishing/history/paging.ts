import { z } from 'zod';
import { field } from '../../platform/use-case';

export const versionField = z.int32().min(1, 'That version of the table does not exist.');

export const pageFields = { offset: field.index.default(0), limit: z.int().min(1).max(500).default(50) };
