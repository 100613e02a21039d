<script lang="ts">
  import LocateFixed from '@lucide/svelte/icons/locate-fixed';
  import { formatKm } from '../../../../domain/number-text.ts';
  import {
    DEFAULT_RADIUS_KM,
    findDistanceConstraint,
    type GeoPoint,
    type SearchCenter,
  } from '../../../../domain/constraints.ts';
  import type { LocationPlot } from '../../../../domain/search.ts';
  import { getErrorMessage } from '../../../../util/errors.ts';
  import Button from '../../../components/Button.svelte';
  import Field from '../../../components/Field.svelte';
  import { engine } from '../../../services/engine.svelte.ts';
  import { formatCount } from '../../../services/format.ts';
  import { selectedKind } from '../../../services/selected-kind.ts';
  import type { FindState, ResultWithConstraints } from '../find-state.svelte.ts';
  import { searchClient } from '../search-records.ts';
  import { getDevicePosition } from './geolocation.ts';
  import LocationScatterPlot from './LocationScatterPlot.svelte';

  const RADIUS_OPTIONS_KM = [0.5, 1, 2, 5, 10, 20, 50, 100, 500];

  const {
    findState,
    searchResult,
    plot,
  }: { findState: FindState; searchResult: ResultWithConstraints; plot: LocationPlot } = $props();
  const attribute = $derived(engine.attributes.find(({ type }) => type === 'place')?.name ?? '');
  const circle = $derived(findDistanceConstraint(findState.criteria.constraints));
  let radiusKm = $derived(circle && circle.km > 0 ? circle.km : DEFAULT_RADIUS_KM);
  let inputText = $state('');
  let errorMessage = $state('');

  const resultPoints = $derived(
    searchResult.items.flatMap(({ work, attributes }) => {
      const point = attributes[attribute] as GeoPoint | undefined;
      return point ? { title: work.title, point } : [];
    }),
  );

  function setCenter({ latitude, longitude, place }: SearchCenter): void {
    errorMessage = '';
    const others = findState.criteria.constraints.filter(({ kind }) => kind !== 'near');
    findState.setConstraints([
      ...others,
      { kind: 'near', attribute, latitude, longitude, place, km: radiusKm, weight: circle?.weight },
    ]);
  }

  function setCenterAsync(pendingCenter: Promise<SearchCenter>): void {
    pendingCenter.then(setCenter, (error: unknown) => (errorMessage = getErrorMessage(error)));
  }

  function handleSubmit(event: SubmitEvent): void {
    event.preventDefault();
    setCenterAsync(searchClient.resolveLocation(inputText));
  }
</script>

<LocationScatterPlot
  {plot}
  {resultPoints}
  circle={findDistanceConstraint(searchResult.constraints)}
  summary="Where the {formatCount(searchResult.count, selectedKind.vocabulary)} lie"
  onselect={setCenter}
/>
<p class="small muted">Click to search around a point. Green dots match; the large ones are listed.</p>
<form onsubmit={handleSubmit}>
  <Field label="Near"><input placeholder="Place or lat, long" required maxlength="200" bind:value={inputText} /></Field>
  <Button type="submit">Go</Button>
  <Field label="Within">
    <select bind:value={radiusKm} onchange={() => circle && setCenter(circle)}>
      {#each [...new Set([...RADIUS_OPTIONS_KM, radiusKm])].sort((a, b) => a - b) as radius (radius)}
        <option value={radius}>{formatKm(radius)}</option>
      {/each}
    </select>
  </Field>
  <Button icon={LocateFixed} onclick={() => setCenterAsync(getDevicePosition())}>Near me</Button>
</form>
{#if errorMessage}<p class="small error-message" role="alert">{errorMessage}</p>{/if}

<style>
  form {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 3rem auto;
    align-items: end;
    gap: var(--space-2);
    margin-bottom: var(--space-3);
  }

  form > :global(:is(:first-child, :last-child)) {
    grid-column: span 2;
  }

  input,
  select {
    width: 100%;
  }

  .error-message {
    color: var(--danger);
  }
</style>
