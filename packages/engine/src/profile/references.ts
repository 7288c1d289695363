import { type Table, type Texts, textsOf } from '@emend/table';

/** Outside knowledge, such as each country's capital. A subject may have several objects. */
export interface Reference {
  /** Shown in reasons, and the same in every run. */
  readonly name: string;
  readonly pairs: readonly (readonly [subject: string, object: string])[];
}

function objectsBySubject({ pairs }: Reference): Map<string, string[]> {
  const objects = new Map<string, string[]>();
  for (const [subject, object] of pairs) {
    const known = objects.get(subject);
    if (!known) objects.set(subject, [object]);
    else if (!known.includes(object)) known.push(object);
  }
  return objects;
}

/** What `objects` has for each of a column's values. It goes through the shorter of the two. */
function byCode(objects: ReadonlyMap<string, string[]>, subjects: Texts): Map<number, string[]> {
  const listed =
    objects.size < subjects.length
      ? [...objects.keys()].map((subject) => subjects.codeOf(subject))
      : Array(subjects.length).keys();
  const allowed = new Map<number, string[]>();
  for (const code of listed) {
    const found = code >= 0 && objects.get(subjects.at(code));
    if (found) allowed.set(code, found);
  }
  return allowed;
}

/** A pair of columns that a reference describes. */
export interface ReferenceLink {
  readonly name: string;
  readonly subjectColumn: number;
  /** What the reference allows beside a row's subject, if it knows that subject. */
  objectsAt(row: number): readonly string[] | undefined;
}

const MIN_AGREEING_SHARE = 0.15;

/** The references that give `column` from another column, and agree with enough of the rows. */
export function linkReferences(
  table: Table,
  column: number,
  references: readonly Reference[],
): ReferenceLink[] {
  const { codes } = table.columns[column];
  const values = textsOf(table.columns[column]);
  return references.flatMap((reference) => {
    const objects = objectsBySubject(reference);
    return table.columns.flatMap((subjects, subjectColumn) => {
      if (subjectColumn === column) return [];
      const allowed = byCode(objects, textsOf(subjects));
      const objectsAt = (row: number) => allowed.get(subjects.codes[row]);
      let agreeing = 0;
      for (let row = 0; row < codes.length && allowed.size > 0; row++)
        if (objectsAt(row)?.includes(values.at(codes[row]))) agreeing++;
      return agreeing >= MIN_AGREEING_SHARE * table.rowCount
        ? [{ name: reference.name, subjectColumn, objectsAt }]
        : [];
    });
  });
}
