import type { Output } from '@/server/calls';

export type Agent = Output<'listAgents'>[number];
