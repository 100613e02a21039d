<script lang="ts">
  import Field from '../../../components/Field.svelte';
  import Panel from '../../../components/Panel.svelte';
  import { formatPercent } from '../../../services/format.ts';
  import DatasetPicker from '../components/DatasetPicker.svelte';
  import FieldGrid from '../components/FieldGrid.svelte';
  import JobStatus from '../components/JobStatus.svelte';
  import { experiments } from '../experiments.svelte.ts';
  import PredictionShifts from './PredictionShifts.svelte';

  const ATTACK_DESCRIPTIONS = {
    random: 'Their other ratings are random.',
    average: 'Their other ratings are near each title’s average.',
    bandwagon: 'They also give top marks to what everyone likes.',
  };

  const { attackOptions, attack: attackJob } = experiments;
</script>

<Panel
  title="Attack test"
  subtitle="Fake raters try to move one title. The models are trained with and without them, on a copy: your catalog is not changed."
>
  <DatasetPicker />
  <FieldGrid>
    <Field label="Their aim">
      <select bind:value={attackOptions.intent}>
        <option value="push">Push an obscure title</option>
        <option value="nuke">Run down a favourite (nuke)</option>
      </select>
    </Field>
    <Field label="Their disguise" hint={ATTACK_DESCRIPTIONS[attackOptions.kind]}>
      <select bind:value={attackOptions.kind}>
        {#each Object.keys(ATTACK_DESCRIPTIONS) as kind (kind)}<option>{kind}</option>{/each}
      </select>
    </Field>
    <Field label="Their number">
      <select bind:value={attackOptions.share}>
        {#each [0.01, 0.02, 0.05, 0.1, 0.2] as attackSize (attackSize)}
          <option value={attackSize}>{formatPercent(attackSize)} of the real raters</option>
        {/each}
      </select>
    </Field>
  </FieldGrid>
  <JobStatus job={attackJob} label="Attack" onstart={() => experiments.runAttack()} />
</Panel>
{#if attackJob.result}<PredictionShifts result={attackJob.result} />{/if}
