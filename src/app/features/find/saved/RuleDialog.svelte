<script lang="ts">
  import { untrack } from 'svelte';
  import { isScreenKind } from '../../../../domain/kinds.ts';
  import type { ConstraintQuery } from '../../../../domain/search.ts';
  import Dialog from '../../../components/Dialog.svelte';
  import { selectedKind } from '../../../services/selected-kind.ts';
  import ConstraintEditor from '../filters/ConstraintEditor.svelte';
  import { customRules, type NamedSearch } from '../search-records.ts';
  import NamedSearchList from './NamedSearchList.svelte';

  const { query, onclose }: { query: ConstraintQuery; onclose: () => void } = $props();
  let constraints = $state.raw(untrack(() => query.constraints.filter(({ rule }) => rule === undefined)));
  let name = $state('');

  function editRule(rule: NamedSearch): void {
    ({ name, requirements: constraints } = rule);
  }
</script>

<Dialog title="Your own rules" {onclose}>
  <p class="muted">A rule turns a fact about you into requirements, which one click then puts on or off.</p>
  <ConstraintEditor {constraints} allowSoft isCollapsed onchange={(next) => (constraints = next)} />
  <NamedSearchList
    store={customRules}
    draft={constraints.length > 0 ? { requirements: constraints } : undefined}
    nameLabel="When does this apply?"
    namePlaceholder={isScreenKind(selectedKind.name) ? 'Watching with Grandad' : 'Five in the household'}
    bind:name
    onsaved={onclose}
    itemAction={{ text: 'Edit', run: editRule }}
  />
</Dialog>
