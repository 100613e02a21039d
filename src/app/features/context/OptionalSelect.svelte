<!-- @component A select whose `value` may be undefined. -->
<script lang="ts" generics="Value">
  import Field from '../../components/Field.svelte';

  interface Props {
    label: string;
    hint?: string;
    /** Label of the empty option. */
    emptyLabel: string;
    options: { value: Value; label: string }[];
    value?: Value;
    onchange: (value?: Value) => void;
  }

  const { label, hint, emptyLabel, options, value, onchange }: Props = $props();
</script>

<Field {label} {hint}>
  <select
    value={options.findIndex((option) => option.value === value)}
    disabled={options.length === 0}
    onchange={({ currentTarget }) => onchange(options[currentTarget.selectedIndex - 1]?.value)}
  >
    <option value={-1}>{emptyLabel}</option>
    {#each options as option, index (index)}<option value={index}>{option.label}</option>{/each}
  </select>
</Field>
