<script lang="ts">
  import Button from '../../components/Button.svelte';
  import DropZone from '../../components/DropZone.svelte';
  import Field from '../../components/Field.svelte';
  import Link from '../../components/Link.svelte';
  import Notice from '../../components/Notice.svelte';
  import Panel from '../../components/Panel.svelte';
  import { formatDateTime } from '../../services/format.ts';
  import { createRestoreFlow } from './create-restore-flow.ts';
  import RestoreCounts from './RestoreCounts.svelte';
  import UndoRestoreButton from './UndoRestoreButton.svelte';
  import UnlockForm from './UnlockForm.svelte';

  const flow = createRestoreFlow();
  const step = $derived(flow.step);
  const possibleOwner = $derived(
    step.name === 'preview' ? step.previews.find((preview) => preview.possibleOwner)?.possibleOwner : undefined,
  );
  const isBusy = $derived(flow.activity !== undefined);
</script>

<Panel title="Restore" subtitle="A backup is merged with what is here, so this also brings two devices together.">
  {#if step.name === 'unlock'}
    <UnlockForm {flow} />
  {:else if step.name === 'preview'}
    <p>
      This backup is from {formatDateTime(step.createdAt)}.
      {#if possibleOwner !== undefined}
        It shares no history with your library, so it may be someone else’s. Whose is it?
      {:else}
        {step.hasChanges ? 'Restoring it will do this:' : 'It holds nothing new.'}
      {/if}
    </p>
    {#if possibleOwner !== undefined}
      <div role="radiogroup" aria-label="Whose backup it is">
        {#each [false, true] as isSameUser (isSameUser)}
          <Field
            inline
            label={isSameUser ? `Mine: merge it with ${possibleOwner}` : 'Someone else’s: give it its own profile'}
          >
            <input
              type="radio"
              name="backup-owner"
              checked={flow.isSameUser === isSameUser}
              onchange={() => flow.setSameUser(isSameUser)}
            />
          </Field>
        {/each}
      </div>
    {/if}
    <RestoreCounts previews={step.previews} />
    {#if flow.preferBackup || step.previews.some(({ kept }) => kept > 0)}
      <Field inline label="Bring back what I have changed or removed since">
        <input
          type="checkbox"
          checked={flow.preferBackup}
          disabled={isBusy}
          onchange={(event) => flow.setPreferBackup(event.currentTarget.checked)}
        />
      </Field>
    {/if}
    <div class="cluster">
      <Button variant="primary" disabled={isBusy || !step.hasChanges} onclick={() => flow.commit()}>Restore</Button>
      <Button variant="quiet" disabled={isBusy} onclick={() => flow.reset()}>Cancel</Button>
    </div>
  {:else}
    {#if step.name === 'done'}
      <Notice severity="success">
        Your backup is restored.
        {#snippet actions()}
          {#if step.previews.every(({ isNew }) => isNew)}
            <Link to="people">See your profiles</Link>
          {:else}
            <Link to="library">See your library</Link>
          {/if}
        {/snippet}
      </Notice>
      <RestoreCounts previews={step.previews} />
    {/if}
    <UndoRestoreButton onundo={() => flow.reset()} />
    <DropZone
      label="Drop a backup here"
      hint="You will see what changes before anything does."
      onfiles={([file]) => flow.selectFile(file)}
    />
  {/if}
  {#if isBusy}<p class="muted" role="status">{flow.activity}…</p>{/if}
  {#if flow.error}<Notice severity="error">{flow.error}</Notice>{/if}
</Panel>
