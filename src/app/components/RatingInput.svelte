<!-- @component A rating from 0.5 to 5. Arrow keys preview and Enter confirms, since rating may remove the card.
     Keys 1 to 5 rate immediately. -->
<script lang="ts">
  import { formatRating } from '../services/format.ts';

  interface Props {
    label: string;
    value?: number;
    large?: boolean;
    onrate: (rating: number) => void;
    /** Called with the rating that a click, a tap or Enter is about to confirm. */
    onpreview?: (rating: number) => void;
  }

  const STARS_PATH = [12, 36, 60, 84, 108]
    .map((x) => `M${x} 3l2.7 6 6.5.7-4.9 4.4 1.4 6.4-5.7-3.3-5.7 3.3 1.4-6.4-4.9-4.4 6.5-.7z`)
    .join('');
  const KEY_INCREMENTS: Record<string, number> = {
    ArrowRight: 0.5,
    ArrowUp: 0.5,
    ArrowLeft: -0.5,
    ArrowDown: -0.5,
    Home: -5,
    End: 5,
  };

  const { label, value, large = false, onrate, onpreview }: Props = $props();
  let preview = $state<number>();
  const displayedRating = $derived(preview ?? value ?? 0);

  const roundUpToStep = (rating: number): number => Math.min(5, Math.max(0.5, Math.ceil(rating * 2) / 2));

  /** The second click of a double click is ignored, since another title may have moved under the pointer. */
  function handleClick(event: MouseEvent & { currentTarget: HTMLElement }): void {
    if (event.detail <= 1) submitRating(getRatingAtPointer(event));
  }

  function getRatingAtPointer(event: MouseEvent & { currentTarget: HTMLElement }): number {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    return roundUpToStep(((event.clientX - left) / width) * 5);
  }

  function setPreview(rating: number): void {
    if (rating !== preview) onpreview?.(rating);
    preview = rating;
  }

  function submitRating(rating: number): void {
    preview = undefined;
    onrate(rating);
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in KEY_INCREMENTS) setPreview(roundUpToStep(displayedRating + KEY_INCREMENTS[event.key]));
    else if (/^[1-5]$/.test(event.key)) submitRating(Number(event.key));
    else if (event.key !== 'Enter' && event.key !== ' ') return;
    else if (preview) submitRating(preview);
    event.preventDefault();
  }
</script>

<div
  class={{ large }}
  role="slider"
  tabindex="0"
  aria-label={label}
  aria-valuemin={0}
  aria-valuemax={5}
  aria-valuenow={displayedRating}
  aria-valuetext={preview
    ? `${formatRating(preview)}, Enter to confirm`
    : value === undefined
      ? 'Not rated'
      : formatRating(value)}
  data-control="stars"
  onpointermove={(event) =>
    event.pointerType === 'mouse' ? setPreview(getRatingAtPointer(event)) : (preview = undefined)}
  onpointerdown={(event) => onpreview?.(getRatingAtPointer(event))}
  onpointerleave={() => (preview = undefined)}
  onblur={() => (preview = undefined)}
  onclick={handleClick}
  {onkeydown}
>
  <svg viewBox="0 0 120 24" aria-hidden="true">
    <path d={STARS_PATH} />
  </svg>
  <svg
    class="filled"
    viewBox="0 0 120 24"
    aria-hidden="true"
    style:clip-path="inset(0 {100 - displayedRating * 20}% 0 0)"
  >
    <path d={STARS_PATH} />
  </svg>
</div>

<style>
  div {
    display: grid;
    flex: none;
    width: var(--stars-width, 8.75rem);
    max-width: 100%;
    padding-block: 2px;
    border-radius: var(--radius);
    cursor: pointer;
    touch-action: manipulation;
    -webkit-tap-highlight-color: transparent;
  }

  @media (pointer: coarse) {
    div {
      width: var(--stars-width, 10.5rem);
      padding-block: var(--space-1);
    }
  }

  .large {
    width: 12.5rem;
  }

  svg {
    grid-area: 1 / 1;
    fill: none;
    stroke: var(--line-strong);
    stroke-width: 1.1;
    stroke-linejoin: round;
  }

  .filled {
    fill: var(--star);
    stroke: var(--star);
  }
</style>
