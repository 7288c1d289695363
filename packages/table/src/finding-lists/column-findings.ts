import type { Doubt } from '../findings';
import type { FindingLists } from './findings-builder';

/** What detectors and repairers make of one column. */
export interface ColumnFindings extends FindingLists {
  /** Its type, as settings name it, and a value in its house style. Text has none. */
  readonly format?: { readonly type: string; readonly example: string };
  /** Why the column could not be judged, if it could not. */
  readonly note?: string;
  /** How many cells it expects to be wrong even once every proposal is accepted, if it can tell. */
  readonly errorsLeft?: number;
  /** Labels that the others contradict. They stand all the same, until a person changes them. */
  readonly doubts?: readonly Doubt[];
}
