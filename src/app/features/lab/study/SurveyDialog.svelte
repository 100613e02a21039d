<!-- @component The user study survey, one recommended item at a time. Each answer is stored immediately. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Recommendations } from '../../../../domain/recommendation.ts';
  import Button from '../../../components/Button.svelte';
  import Dialog from '../../../components/Dialog.svelte';
  import ItemRow from '../../../components/ItemRow.svelte';
  import SegmentedControl from '../../../components/SegmentedControl.svelte';
  import { useServices } from '../../../services/context.ts';
  import { STUDY_QUESTIONS, type StudyQuestion } from '../online/user-study.ts';
  import { createStudySession, studySessionRecords } from '../study-sessions.ts';

  const ANSWER_OPTIONS: { value: boolean | undefined; label: string }[] = [
    { value: true, label: 'Yes' },
    { value: false, label: 'No' },
    { value: undefined, label: 'Skip' },
  ];

  const { list, onclose }: { list: Recommendations; onclose: () => void } = $props();
  const { toasts } = useServices();
  // `list` may change while the dialog is open, and the answers refer to its initial items.
  const { items } = untrack(() => list);
  const session = $state(untrack(() => createStudySession(list)));
  const key = String(Date.now());
  const questions = Object.entries(STUDY_QUESTIONS) as [StudyQuestion, string][];
  let itemIndex = $state(0);
  const { reason, answers } = $derived(session.picks[itemIndex]);

  function recordAnswer(question: StudyQuestion, response: boolean | undefined): void {
    answers[question] = response;
    const answeredItems = session.picks.filter(({ answers }) =>
      Object.values(answers).some((value) => value !== undefined),
    );
    studySessionRecords
      .set({ ...session, picks: answeredItems }, key)
      .catch((error: unknown) => toasts.showError(error));
  }
</script>

<Dialog title="A few questions" {onclose}>
  <div aria-live="polite">
    <p class="small muted">
      Pick {itemIndex + 1} of {items.length}. Stop whenever you like: each answer is kept on this device.
    </p>
    <ItemRow work={items[itemIndex].work}><p class="small">{reason}</p></ItemRow>
  </div>
  {#each questions as [question, label] (question)}
    <div class="cluster spread">
      <span aria-hidden="true">{label}</span>
      {#key itemIndex}
        <SegmentedControl
          {label}
          options={ANSWER_OPTIONS}
          value={answers[question]}
          onchange={(response) => recordAnswer(question, response)}
        />
      {/key}
    </div>
  {/each}
  {#snippet actions()}
    <Button onclick={onclose}>Done</Button>
    {#if itemIndex + 1 < items.length}<Button variant="primary" onclick={() => itemIndex++}>Next pick</Button>{/if}
  {/snippet}
</Dialog>
