import { previewUpload } from '@emend/api/files/preview-upload';
import { useCases } from '@emend/core';
import { copyCells } from './copy-cells';
import { importSample } from './import-sample';
import { passwordLinks } from './password-links';

/** What the pages can call. These are private to the pages, and change with them. */
export const calls = { ...useCases, ...passwordLinks, copyCells, importSample, previewUpload };

export type CallName = keyof typeof calls;
export type Input<Name extends CallName> = Parameters<(typeof calls)[Name]>[1];
export type Output<Name extends CallName> = Awaited<ReturnType<(typeof calls)[Name]>>;
