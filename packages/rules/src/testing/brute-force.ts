import { judgedColumns } from '../index';

const READERS = {
  text: (value) => value,
  number: (value) => Number(value),
  integer: (value) => (value.includes('.') ? Number.NaN : Number(value)),
  date: (value) => (new Date(value).toJSON()?.slice(0, 10) === value ? 0 : Number.NaN),
};
const read = (as, value) => READERS[as.type](value);

function holds({ left, operator, right, as }, first, second) {
  const [a, b] = [read(as, first[left]), read(as, second[right])];
  return { equal: a === b, notEqual: a !== b, less: a < b, atMost: a <= b, greater: a > b, atLeast: a >= b }[
    operator
  ];
}

const unreadable = (predicates, row) =>
  predicates.flatMap(({ left, right, as }) =>
    [left, right].filter((column) => Number.isNaN(read(as, row[column]))),
  );

function passes(rule, value) {
  if (rule.kind === 'type') return !Number.isNaN(read(rule.as, value));
  if (rule.kind === 'pattern') return new RegExp(`^(?:${rule.pattern})$`).test(value);
  if (rule.kind === 'length') return value.length >= rule.min && value.length <= (rule.max ?? 99);
  if (rule.kind === 'allowedValues') return rule.values.includes(value);
  if (rule.kind === 'required') return true;
  const isInside = (end, sign) =>
    !end || sign * (value - end.value) > 0 || (!end.exclusive && value - end.value === 0);
  return isInside(rule.min, 1) && isInside(rule.max, -1);
}

function lookUp({ keys, agree }, row, reference, isBlank) {
  const matched = reference.filter((other) =>
    keys.every((key) => other[key.reference % 100] === row[key.column]),
  );
  if (matched.length === 0) return keys.map(({ column }) => column);
  const disagrees = ({ column, reference }) => {
    const answers = matched.map((other) => other[reference % 100]).filter((value) => !isBlank(value));
    return !isBlank(row[column]) && answers.length > 0 && !answers.includes(row[column]);
  };
  return agree.filter(disagrees).map(({ column }) => column);
}

function wrongColumns(rule, row, others) {
  const shares = (columns) => (other) => columns.every((column) => other[column] === row[column]);
  if (rule.kind === 'unique') return others.some(shares(rule.columns)) ? rule.columns : [];
  if (rule.kind === 'dependency') {
    return others.filter(shares(rule.left)).every(shares([rule.right])) ? [] : [...rule.left, rule.right];
  }
  if (rule.kind !== 'comparison' && rule.kind !== 'denial')
    return passes(rule, row[rule.column]) ? [] : [rule.column];
  const predicates = rule.predicates ?? [rule];
  if (unreadable(predicates, row).length > 0) return unreadable(predicates, row);
  if (rule.kind === 'comparison') return holds(rule, row, row) ? [] : [rule.left, rule.right];
  const isForbidden = (first, second) => predicates.every((predicate) => holds(predicate, first, second));
  return others
    .filter((other) => unreadable(predicates, other).length === 0)
    .flatMap((other) => [
      ...(isForbidden(row, other) ? predicates.map(({ left }) => left) : []),
      ...(isForbidden(other, row) ? predicates.map(({ right }) => right) : []),
    ]);
}

/** Each row's violating columns, by trying every pair of rows. It knows the values of random-rules.ts. */
export function bruteForce(rule, rows, referenceRows) {
  const isBlank = (value) => value.trim() === '' || rule.missingValues.includes(value);
  const meets = (row) => rule.where.every(({ column, value }) => row[column] !== value);
  const judged = judgedColumns(rule);
  const needed = rule.keys?.map(({ column }) => column) ?? judged;
  const isCompared = (row) => meets(row) && !needed.some((column) => isBlank(row[column]));
  return rows.map((row, at) => {
    const wrong = rule.blanks === 'flag' && meets(row) ? judged.filter((column) => isBlank(row[column])) : [];
    if (isCompared(row) && rule.kind === 'lookup') {
      wrong.push(...lookUp(rule, row, rule.keys[0].reference >= 100 ? referenceRows : rows, isBlank));
    } else if (isCompared(row))
      wrong.push(...wrongColumns(rule, row, rows.toSpliced(at, 1).filter(isCompared)));
    return [...new Set(wrong)].sort();
  });
}
