/** In the story, these flag cells that others repair. Those repairs used to be counted as theirs too. */
const FINDERS = ['Dan', 'Rule check'];

/** Vera and Ada agree on one cell. Its later verdict used to count on the Validators dashboard, but not as expertise. */
const ONE_OF_ONE = { judgedCount: 1, quality: { share: 1 } };

const CORRECTIONS = {
  reliability: (items) =>
    items.map((item) => (FINDERS.includes(item.name) ? { ...item, repairCount: 0 } : item)),
  validators: (items) => items.map((item) => ({ ...item, score: ONE_OF_ONE })),
  expertise(items, validators) {
    const { column } = items.find(({ work }) => work === 'validate');
    const records = validators.map(({ person }) => ({ person, column, work: 'validate', score: ONE_OF_ONE }));
    return [...items.filter(({ work }) => work !== 'validate'), ...records].sort((a, b) =>
      a.person.id === b.person.id ? 0 : a.person.id < b.person.id ? -1 : 1,
    );
  },
};

/** A fixture's answers, with the figures put right that were wrong when it was made. CHANGELOG.md names each. */
export function corrected(recorded) {
  const validators = recorded.find(({ route }) => route.endsWith('/scores/validators')).answer.items;
  return recorded.map((line) => {
    const correct = CORRECTIONS[line.route.split('/scores/')[1]];
    return correct
      ? { ...line, answer: { ...line.answer, items: correct(line.answer.items, validators) } }
      : line;
  });
}
