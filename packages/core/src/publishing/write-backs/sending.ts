import type { Run, WriteBack } from '../../generated/client';
import type { TableHead } from '../../platform/table/head';
import type { SignedInContext } from '../../platform/use-case';

/** A write-back in a worker's hands. `context` is its requester's, and `table` the release as they see it. */
export interface Sending {
  readonly context: SignedInContext;
  readonly run: Run;
  readonly writeBack: WriteBack;
  readonly table: TableHead;
}
