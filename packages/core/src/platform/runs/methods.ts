/** The ways of cleaning that a table can choose. To this package they are only names. */
export const METHODS = {
  joint: {
    title: 'Joint model',
    description:
      'Finds and repairs errors in one step. It starts with no labels, and is usually the more accurate.',
  },
  'raha-baran': {
    title: 'Raha and Baran',
    description: 'Raha finds the errors and Baran repairs them, both from the same labelled rows.',
  },
} as const;

export type MethodName = keyof typeof METHODS;
export const METHOD_NAMES = Object.keys(METHODS) as MethodName[];
export const DEFAULT_METHOD: MethodName = 'joint';

/** How many rows a curator is asked to label. More are welcome. */
export const LABEL_GOAL = 20;
