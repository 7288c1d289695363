import { useCases } from '@emend/core';
import { passwordLinks } from '@/features/access/people/password-links';
import { copyCells } from '@/features/tables/explore/copy-cells';
import { importSample } from '@/features/tables/import/import-sample';
import { previewUpload } from '@/features/tables/import/preview-upload';

/** What the pages can call. These are private to the pages, and change with them. */
export const calls = { ...useCases, ...passwordLinks, copyCells, importSample, previewUpload };

export type CallName = keyof typeof calls;
export type Input<Name extends CallName> = Parameters<(typeof calls)[Name]>[1];
export type Output<Name extends CallName> = Awaited<ReturnType<(typeof calls)[Name]>>;
