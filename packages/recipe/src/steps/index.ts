import type { Step } from '../schema';
import type { StepKind } from '../step-kind';
import * as kinds from './kinds';

const KINDS: { [Kind in Step['kind']]: StepKind<Kind> } = kinds;

export const kindOf = (step: Step) => KINDS[step.kind] as StepKind<Step['kind']>;
