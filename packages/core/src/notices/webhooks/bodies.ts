import { datasetOf, type StoredEvent } from '../deliveries/attempt';
import type { WebhookForm } from './choices';

type Body = (headline: { text: string; link: string }, event: StoredEvent) => object;

const OPEN = 'Open in Emend';

const standard: Body = ({ text, link }, event) => {
  const named = (one: { id: string; name: string } | null) => one && { id: one.id, name: one.name };
  return {
    type: event.kind,
    timestamp: event.createdAt.toISOString(),
    data: {
      ...(event.facts as object),
      dataset: named(datasetOf(event)),
      table: named(event.table),
      text,
      url: link,
    },
  };
};

const forSlack = (text: string) =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

/** Slack finds links in a message's own `text`, so names go only in a block of plain text. */
const slack: Body = ({ text, link }, { kind }) => ({
  text: `Emend: ${kind.replace('.', ' ')}`,
  unfurl_links: false,
  blocks: [
    { type: 'section', text: { type: 'plain_text', text: `${forSlack(text)}.`, emoji: false } },
    { type: 'context', elements: [{ type: 'mrkdwn', text: `<${forSlack(link)}|${OPEN}>`, verbatim: true }] },
  ],
});

/** An Adaptive Card. A `TextBlock` would be read as Markdown, and a `TextRun` is not. */
const teams: Body = ({ text, link }) => ({
  type: 'message',
  attachments: [
    {
      contentType: 'application/vnd.microsoft.card.adaptive',
      content: {
        type: 'AdaptiveCard',
        version: '1.2',
        body: [{ type: 'RichTextBlock', inlines: [{ type: 'TextRun', text: `${text}.` }] }],
        actions: [{ type: 'Action.OpenUrl', title: OPEN, url: link }],
      },
    },
  ],
});

export const BODIES: Record<WebhookForm, Body> = { standard, slack, teams };
