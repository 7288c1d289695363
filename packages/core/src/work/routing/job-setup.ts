/** All that `needOf` knows of a job, for one of its columns. */
export interface JobSetup {
  readonly jobRunId: string;
  readonly isStanding: boolean;
  readonly hasDetectors: boolean;
  readonly hasRepairers: boolean;
  readonly hasHumanRepairers: boolean;
  /** For all its work, and not just for the cells that it picks. */
  readonly hasValidators: boolean;
  readonly strategy: 'quality' | 'cost';
  readonly isProtected: boolean;
  /** Its detecting programs have not all answered. */
  readonly isDetecting: boolean;
  /** The version up to which all its repairing programs have seen the suspects: -1 before they start. */
  readonly repairedUpTo: number;
  /** The runs of jobs that are under way. */
  readonly liveJobIds: ReadonlySet<string>;
  /** The cancelled runs that would have had their repairs validated. */
  readonly cancelledJobIds: ReadonlySet<string>;
  isInJob(row: number): boolean;
  /** If the job has singled the cell out for a verdict. */
  pickOf(row: number): { readonly version: number; readonly rank: number } | undefined;
  /** Only a verdict on the very cell answers a pick. */
  readonly inspectsPicks: boolean;
  /** Whether one of its human repairers may be asked about the cell. */
  hasRepairerFor(row: number): boolean;
}
