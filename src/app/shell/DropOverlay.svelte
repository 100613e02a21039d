<script lang="ts">
  import { useServices } from '../services/context.ts';
  import { readDroppedFiles } from './dropped-files.ts';

  const { fileDrops, toasts } = useServices();
  let isDragging = $state(false);

  const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false;

  function ondragover(event: DragEvent): void {
    if (!hasFiles(event)) return;
    event.preventDefault();
    isDragging = true;
  }

  function ondrop(event: DragEvent): void {
    isDragging = false;
    if (!event.dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    readDroppedFiles(event.dataTransfer).then(
      (files) => fileDrops.dispatch(files),
      (error) => toasts.showError(error),
    );
  }
</script>

<svelte:window {ondragover} {ondrop} ondragleave={(event) => (isDragging &&= event.relatedTarget !== null)} />

{#if isDragging}
  <div aria-hidden="true">
    <p class="title">Drop it anywhere</p>
    <p>It is read here, on this device.</p>
  </div>
{/if}

<style>
  div {
    position: fixed;
    inset: 0;
    z-index: 30;
    display: grid;
    place-content: center;
    outline: 2px dashed var(--accent);
    outline-offset: -1.5rem;
    background: color-mix(in oklab, var(--accent-wash) 94%, transparent);
    text-align: center;
    pointer-events: none;
  }

  .title {
    font: var(--text-title) var(--serif);
  }
</style>
