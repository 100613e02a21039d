<script lang="ts">
  import * as v from 'valibot';
  import { defineRecord } from '../../domain/record-type.ts';
  import { useServices } from '../services/context.ts';
  import { library } from '../services/library-instance.ts';
  import Notice from './Notice.svelte';

  const LABELS = new Map(
    Object.entries({
      bandit: 'the models’ turns in the Lab',
      'blind-test': 'a blind test',
      companion: 'a friend or guest',
      dials: 'the dials for your picks',
      'find-habits': 'what Find has learned',
      'find-rule': 'a rule in Find',
      'for-you-filters': 'the filters on your picks',
      group: 'your last group',
      groups: 'your answers to “People like me”',
      impressions: 'which picks you were shown',
      model: 'your choice of model',
      'not-seen': 'the titles that you skipped',
      occasion: 'the occasion for your picks',
      'saved-search': 'a saved search',
      sharing: 'what you share',
      study: 'your answers in the Lab',
      theme: 'the colour theme',
    }),
  );

  const { toasts } = useServices();
  const dismissedIds = library.getRecords(defineRecord('dismissed-unreadable', v.array(v.string())));
  const records = $derived(library.unreadableRecords.filter(({ id }) => !dismissedIds.get()?.includes(id)));
  const labels = $derived(new Set(records.map(({ type }) => LABELS.get(type) ?? 'another setting')));

  function dismissNotice(): void {
    const ids = records.map(({ id }) => id);
    dismissedIds.update((stored = []) => [...stored, ...ids]).catch((error: unknown) => toasts.showError(error));
  }
</script>

{#if records.length > 0}
  <Notice ondismiss={dismissNotice}>
    Hushpick could not read {new Intl.ListFormat('en-GB').format(labels)}. What was saved may be from a newer version.
    It is kept here and in your backups, and you can carry on as usual.
  </Notice>
{/if}
