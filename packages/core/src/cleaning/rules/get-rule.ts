import { z } from 'zod';
import { defineUseCase, field } from '../../platform/use-case';
import { readViolations } from './read-check';
import { readDisputes } from './read-disputes';
import { ruleProgramId } from './rule-keys';
import { versionOf } from './stored-rule';
import { authoriseRule, showsIn, untouchedColumns } from './visible-rules';
import { wordRule } from './word-rule';

const PAGE_ROWS = 25;

/** One rule with its versions and disputes, newest first, and a page of the rows that break it. */
export const getRule = defineUseCase(
  z.object({ ruleId: field.id, page: field.index.default(0) }),
  async (context, { ruleId, page }) => {
    const { db } = context;
    const { rule, ...place } = await authoriseRule(context, ruleId, 'browse');
    const { table, tables } = place;
    const [author, stored, violations] = await Promise.all([
      db.user.findUniqueOrThrow({ where: { id: rule.authorId } }),
      db.ruleVersion.findMany({ where: { ruleId }, orderBy: { number: 'desc' }, include: { author: true } }),
      readViolations(context, place, rule.definition, { offset: page * PAGE_ROWS, limit: PAGE_ROWS }),
    ]);
    const versions = stored.flatMap((version) => {
      const said = { ...versionOf(version), tableId: table.id };
      if (!showsIn(tables, said.definition)) return [];
      const made = { author: version.author.name, at: version.createdAt.toISOString() };
      return { number: said.number, ...made, ...wordRule(tables, said) };
    });
    const { id, tableId, number, isRetired, ownName, definition } = rule;
    return {
      id,
      tableId,
      number,
      isRetired,
      ownName,
      definition,
      versions,
      violations,
      ...wordRule(tables, rule),
      programId: ruleProgramId(id),
      author: author.name,
      pageSize: PAGE_ROWS,
      untouchedColumns: untouchedColumns(tables, definition),
      disputes: await readDisputes(context, table, {
        ruleId,
        number: { in: versions.map(({ number }) => number) },
      }),
    };
  },
);
