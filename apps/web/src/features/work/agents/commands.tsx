import { Snippet } from '@/ui/snippet';

/** The commands to try an agent, with its key while that is known. */
export function Commands({ agentKey = 'YOUR_KEY' }: { agentKey?: string }) {
  const { origin } = window.location;
  return (
    <>
      <Snippet
        label="Run the example, from Emend’s folder"
        text={`EMEND_URL=${origin} \\\nEMEND_AGENT_KEY=${agentKey} \\\nnode examples/trim-spaces.mjs`}
      />
      <Snippet
        label="Or claim a task by hand"
        text={`curl -X POST ${origin}/api/v1/agent/claim \\\n-H "Authorization: Bearer ${agentKey}"`}
      />
    </>
  );
}
