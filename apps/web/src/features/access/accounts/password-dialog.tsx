import { toast } from 'sonner';
import { NEW_PASSWORD } from '@/server/password-rules';
import { TextField } from '@/ui/fields';
import { FormDialog } from '@/ui/form-dialog';
import { useForm } from '@/ui/use-form';
import { accepted, authClient } from './auth-client';

export const CURRENT_PASSWORD = {
  label: 'Current password',
  type: 'password',
  autoComplete: 'current-password',
  required: true,
  autoFocus: true,
};

export function PasswordDialog({ onClose }: { onClose: () => void }) {
  const form = useForm({ currentPassword: '', newPassword: '' }, async (passwords) => {
    await accepted(authClient.changePassword({ ...passwords, revokeOtherSessions: true }));
    toast('Your password is changed');
    onClose();
  });
  return (
    <FormDialog title="Change your password" action="Change password" form={form} onClose={onClose}>
      <p className="text-muted">This signs you out everywhere else.</p>
      <TextField {...CURRENT_PASSWORD} {...form.field('currentPassword')} />
      <TextField label="New password" {...NEW_PASSWORD} {...form.field('newPassword')} />
    </FormDialog>
  );
}
