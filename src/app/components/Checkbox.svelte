<script lang="ts">
  import Field from './Field.svelte';

  interface Props {
    label: string;
    hint?: string;
    checked: boolean;
    disabled?: boolean;
    onchange: (checked: boolean) => void;
  }

  const { label, hint, checked, disabled, onchange }: Props = $props();
</script>

<Field {label} {hint} inline>
  <input type="checkbox" {checked} {disabled} onchange={({ currentTarget }) => onchange(currentTarget.checked)} />
</Field>
