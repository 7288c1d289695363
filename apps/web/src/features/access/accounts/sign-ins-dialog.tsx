import { toast } from 'sonner';
import { call } from '@/ui/call';
import { ConfirmDialog } from '@/ui/form-dialog';
import { useAction } from '@/ui/use-action';
import { useActor } from './actor';

export function SignInsDialog({
  person,
  onClose,
}: {
  person: { id: string; name: string };
  onClose: () => void;
}) {
  const isSelf = useActor().id === person.id;
  const end = useAction({
    mutationFn: () => call('endSignIns', { userId: person.id }),
    onSuccess() {
      if (isSelf) return window.location.assign('/sign-in');
      toast(`${person.name} is signed out everywhere`);
      onClose();
    },
  });
  return (
    <ConfirmDialog
      title={isSelf ? 'Sign out everywhere?' : `Sign ${person.name} out everywhere?`}
      action="End all sign-ins"
      onSubmit={() => end.mutateAsync()}
      onClose={onClose}
    >
      <p className="text-muted">
        {isSelf
          ? 'You are signed out of every browser, this one too. If someone else may know your password, change it instead.'
          : 'They are signed out of every browser, and can sign in again. To keep them out, deactivate them.'}
      </p>
    </ConfirmDialog>
  );
}
