import type { EventKind } from '../../platform/events/kinds';

// The browser loads this too.

export const WEBHOOK_FORMS = { standard: 'Signed JSON', slack: 'Slack', teams: 'Microsoft Teams' };

/** The events that a webhook may choose. */
export const WEBHOOK_EVENTS = {
  'table.loaded': 'Data is loaded',
  'load.held': 'A load is held',
  'run.failed': 'A run fails',
  'cells.reported': 'An error is reported',
  'release.published': 'A release is published',
  'writeback.done': 'A write-back is done',
  'writeback.failed': 'A write-back fails',
  'table.changed': 'A table changes in any way',
} satisfies { [Kind in EventKind]?: string };

export type WebhookForm = keyof typeof WEBHOOK_FORMS;
export type WebhookEvent = keyof typeof WEBHOOK_EVENTS;
