<!-- @component A single-select control for a few options, used for tabs and switches. -->
<script lang="ts" generics="Value">
  interface Props {
    label: string;
    options: readonly { value: Value; label: string; count?: number }[];
    value: Value;
    onchange?: (value: Value) => void;
  }

  let { label, options, value = $bindable(), onchange }: Props = $props();
  const name = $props.id();

  function selectValue(selected: Value): void {
    value = selected;
    onchange?.(selected);
  }
</script>

<div role="radiogroup" aria-label={label}>
  {#each options as option (option.value)}
    <label>
      <input type="radio" {name} checked={option.value === value} onchange={() => selectValue(option.value)} />
      {option.label}
      {#if option.count !== undefined}<span>{option.count.toLocaleString('en')}</span>{/if}
    </label>
  {/each}
</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    width: fit-content;
    padding: 3px;
    border-radius: 1.25rem;
    background: var(--sunken);
  }

  label {
    position: relative;
    padding: 0.4rem 0.875rem;
    border-radius: 1.1rem;
    color: var(--muted);
    font-size: var(--text-sm);
    font-weight: 500;
    white-space: nowrap;
  }

  label:has(:checked) {
    background: var(--surface);
    color: var(--ink);
    box-shadow: 0 0 0 1px var(--line-strong);
  }

  label:has(:focus-visible) {
    outline: 2px solid var(--accent);
    outline-offset: 1px;
  }

  input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    opacity: 0;
  }

  span {
    margin-left: 0.15rem;
    color: var(--muted);
    font-size: var(--text-xs);
    font-variant-numeric: tabular-nums;
  }
</style>
