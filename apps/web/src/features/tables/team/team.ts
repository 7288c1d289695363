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

/** The holder that one of `holderOptions` stands for. */
export const holderOf = (options: ReturnType<typeof holderOptions>, chosen: string) =>
  options.filter(({ value }) => value === chosen)[0].holder;
