import { useState } from 'react';
import { toast } from 'sonner';
import { NEW_PASSWORD } from '@/server/password-rules';
import { TextField } from '@/ui/fields';
import { FormDialog } from '@/ui/form-dialog';
import { Notice } from '@/ui/states';
import { authClient, problemWith } from './auth-client';

export function PasswordDialog({ onClose }: { onClose: () => void }) {
  const [currentPassword, setCurrentPassword] = useState('');
  const [newPassword, setNewPassword] = useState('');
  const [problem, setProblem] = useState<string | null>(null);
  async function change() {
    const problem = await problemWith(
      authClient.changePassword({ currentPassword, newPassword, revokeOtherSessions: true }),
    );
    if (problem) return setProblem(problem);
    toast('Your password is changed');
    onClose();
  }
  return (
    <FormDialog title="Change your password" action="Change password" onSubmit={change} onClose={onClose}>
      <p className="text-muted">This signs you out everywhere else.</p>
      <TextField
        label="Current password"
        type="password"
        autoComplete="current-password"
        required
        autoFocus
        value={currentPassword}
        onChange={setCurrentPassword}
      />
      <TextField label="New password" {...NEW_PASSWORD} value={newPassword} onChange={setNewPassword} />
      {problem && <Notice tone="bad">{problem}</Notice>}
    </FormDialog>
  );
}
