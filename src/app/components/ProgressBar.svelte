<script lang="ts">
  interface Props {
    label: string;
    /** From 0 to 1. */
    fraction: number;
    /** Shown instead of the percentage, such as the remaining time. */
    detail?: string;
  }

  const { label, fraction, detail }: Props = $props();
  const percent = $derived(Math.round(Math.min(1, fraction) * 100));
</script>

<div>
  <p class="cluster spread small"><span>{label}</span><span class="muted">{detail ?? `${percent}%`}</span></p>
  <div class="track" role="progressbar" aria-label={label} aria-valuenow={percent} aria-valuetext={detail}>
    <div class="fill" style:width="{percent}%"></div>
  </div>
</div>

<style>
  .track {
    height: 0.375rem;
    margin-top: var(--space-2);
    overflow: hidden;
    border-radius: 1rem;
    background: var(--line);
  }

  .fill {
    height: 100%;
    border-radius: inherit;
    background: var(--accent);
    transition: width var(--quick);
  }
</style>
