import type { Input, Output } from '@/server/calls';

export type Team = Output<'getTeam'>;
export type Holder = Input<'setRoles'>['holder'];

/** People and groups as one list to choose from. An address tells two people of one name apart. */
export const holderOptions = ({ people, groups }: Team['others']) => [
  ...people.map(({ id, name, email }) => ({
    value: id,
    label: `${name} (${email})`,
    holder: { userId: id },
  })),
  ...groups.map(({ id, name }) => ({ value: id, label: `${name} (group)`, holder: { groupId: id } })),
];
