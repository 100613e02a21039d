<script lang="ts">
  import DropZone from '../../components/DropZone.svelte';
  import { useServices } from '../../services/context.ts';
  import MatchReviewNotice from '../match-review/MatchReviewNotice.svelte';
  import ExportInstructions from './ExportInstructions.svelte';
  import type { ImportFlow } from './import-flow.ts';
  import ImportHistory from './ImportHistory.svelte';

  const { flow }: { flow: ImportFlow } = $props();
  const { fileDrops } = useServices();
</script>

<DropZone
  label="Drop your export here"
  hint="An export just as it came, an Excel workbook or a list of titles. You see a preview first."
  multiple
  onfiles={(files) => flow.start(files)}
  onpick={(files) => fileDrops.dispatch(files)}
/>
<MatchReviewNotice />
<ImportHistory {flow} />
<ExportInstructions />
