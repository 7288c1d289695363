// An outside agent that flags stray spaces and proposes the value without them. See docs/outside-agents.md.
//
//   EMEND_URL=http://localhost:3000 EMEND_AGENT_KEY=... node examples/trim-spaces.mjs [--once]

import { setTimeout } from 'node:timers/promises';

const { EMEND_URL, EMEND_AGENT_KEY } = process.env;
if (!EMEND_URL || !EMEND_AGENT_KEY) {
  console.error('Set EMEND_URL and EMEND_AGENT_KEY.');
  process.exit(1);
}

/** The agent's own part: what it has to say about one cell, if anything. */
function inspect({ row, column, value }, work) {
  const tidy = value.trim().replace(/ {2,}/g, ' ');
  if (tidy === value) return [];
  const flag = { row, column, confidence: 0.9, reason: 'It has spaces at an end, or several in a row' };
  return work === 'detect' ? flag : { ...flag, value: tidy, pattern: 'Remove stray spaces' };
}

async function call(method, path, body) {
  const response = await fetch(new URL(`/api/v1/agent/${path}`, EMEND_URL), {
    method,
    headers: { Authorization: `Bearer ${EMEND_AGENT_KEY}`, 'Content-Type': 'application/json' },
    body: JSON.stringify(body),
  });
  const reply = await response.json();
  if (!response.ok) throw Object.assign(new Error(reply.error.message), { code: reply.error.code });
  return reply;
}

async function perform({ id, work, table }) {
  const findings = [];
  for (let query = ''; query !== null; ) {
    const { items, nextCursor } = await call('GET', `tasks/${id}/cells${query}`);
    findings.push(...items.flatMap((cell) => inspect(cell, work)));
    query = nextCursor === null ? null : `?cursor=${encodeURIComponent(nextCursor)}`;
  }
  const kind = work === 'detect' ? 'flags' : 'proposals';
  try {
    const { recorded } = await call('POST', `tasks/${id}/answer`, { [kind]: findings });
    console.log(`${JSON.stringify(table)}: ${kind} recorded: ${recorded}`);
  } catch (error) {
    if (error.code !== 'invalid' && error.code !== 'tooLarge') throw error;
    // The same answer would be refused again, so the job is told not to wait.
    await call('POST', `tasks/${id}/failure`, { message: error.message });
    console.error(error.message);
  }
}

const once = process.argv.includes('--once');
for (;;) {
  try {
    const { task } = await call('POST', 'claim');
    if (task) await perform(task);
    else if (once) break;
    else await setTimeout(2000);
  } catch (error) {
    console.error(error.cause?.message || error.message);
    if (once || error.code === 'unauthenticated') process.exit(1);
    // Every request is safe to repeat, and the next claim gives back a task that is still open.
    await setTimeout(5000);
  }
}
