import { useCases } from '@emend/core';
import { copyCells } from '@/explore/copy-cells';
import { importSample } from '@/import/import-sample';
import { previewUpload } from '@/import/preview-upload';
import { passwordLinks } from '@/people/password-links';

/** What the pages can call. These are private to the pages, and change with them. */
export const calls = { ...useCases, ...passwordLinks, copyCells, importSample, previewUpload };

export type CallName = keyof typeof calls;
export type Input<Name extends CallName> = Parameters<(typeof calls)[Name]>[1];
export type Output<Name extends CallName> = Awaited<ReturnType<(typeof calls)[Name]>>;
