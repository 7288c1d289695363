import { authoriseAdmin } from '../../access/authorise';
import { defineUseCase } from '../../platform/use-case';
import { reach } from './reach';
import { formSchema, settingsOfForm } from './settings';

/** Tries settings, saved or not, and refuses with the reason if they do not work. */
export const testConnection = defineUseCase(formSchema, async (context, form) => {
  authoriseAdmin(context, 'test connections');
  await reach(context, await settingsOfForm(context, form), (connector) => connector.test());
});
