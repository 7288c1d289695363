import { channel } from 'node:diagnostics_channel';

const stages = channel('emend:stage');

/** Tells whatever measures the process, such as `bench:scale`, what it is doing from now on. */
export const enterStage = (name: string): void => stages.publish(name);
