<script lang="ts">
  import Field from '../../../components/Field.svelte';
  import Panel from '../../../components/Panel.svelte';
  import DatasetPicker from '../components/DatasetPicker.svelte';
  import FieldGrid from '../components/FieldGrid.svelte';
  import JobStatus from '../components/JobStatus.svelte';
  import { experiments } from '../experiments.svelte.ts';
  import ComparisonResults from './ComparisonResults.svelte';

  const { split, comparison } = experiments;
  const lacksTimestamps = $derived(experiments.files.length === 0);
</script>

<Panel
  title="Compare models"
  subtitle="Every model is trained anew on part of the ratings, tuned on raters held back from that part, and tested on the rest."
>
  <DatasetPicker />
  <FieldGrid>
    <Field label="Test on" hint={lacksTimestamps ? 'A split by time needs a data set with dates.' : undefined}>
      <select bind:value={split.method}>
        <option value="hold-out">A random fifth (hold-out)</option>
        <option value="folds">Each fold in turn (cross-validation)</option>
        <option value="time" disabled={lacksTimestamps}>Each rater’s latest fifth</option>
        <option value="date" disabled={lacksTimestamps}>The latest fifth of all ratings</option>
      </select>
    </Field>
    {#if split.method === 'folds'}
      <Field label="Folds">
        <select bind:value={split.folds}>
          {#each [2, 3, 4, 5, 10] as foldCount (foldCount)}<option value={foldCount}>{foldCount}</option>{/each}
        </select>
      </Field>
    {/if}
  </FieldGrid>
  <JobStatus job={comparison} label="Compare" onstart={() => experiments.runComparison()} />
</Panel>
{#if comparison.result}<ComparisonResults comparison={comparison.result} />{/if}
