<script lang="ts">
  import type { HTMLAnchorAttributes } from 'svelte/elements';
  import { useServices } from '../services/context.ts';
  import type { ScreenState } from '../shell/router.svelte.ts';

  interface Props extends HTMLAnchorAttributes {
    /** A route's path. */
    to: string;
    /** State for the target screen. It is stored in the history entry, never in the URL. */
    state?: ScreenState;
    /** Makes the link look like a button. */
    variant?: 'primary' | 'secondary' | 'quiet';
  }

  const { to, state, variant, children, ...rest }: Props = $props();
  const { router } = useServices();

  function handleClick(event: MouseEvent): void {
    // A new tab would not receive `state`, so only a link without it may open in one.
    if (!state && (event.ctrlKey || event.metaKey || event.shiftKey)) return;
    event.preventDefault();
    // The second click of a double click may land on a link that has replaced the first click's target.
    if (event.detail <= 1) router.navigate(to, state);
  }
</script>

<a href="#/{to}" class={variant && ['button', variant]} onclick={handleClick} {...rest}>{@render children?.()}</a>
