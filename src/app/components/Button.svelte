<script lang="ts">
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import { prependIcon, type Icon } from './icon.ts';

  interface Props extends HTMLButtonAttributes {
    variant?: 'primary' | 'secondary' | 'quiet' | 'danger';
    small?: boolean;
    icon?: Icon;
    /** Accessible name of an icon-only button. */
    label?: string;
    /** Handles every click of a rapid sequence, as a pager does. By default a double click counts once. */
    repeatable?: boolean;
  }

  const {
    variant = 'secondary',
    small = false,
    icon,
    label,
    repeatable = false,
    onclick,
    children,
    ...rest
  }: Props = $props();
</script>

<button
  type="button"
  class={['button', variant, { compact: small, 'icon-only': !children }]}
  aria-label={label}
  title={label}
  onclick={(event) => (event.detail > 1 && !repeatable ? event.preventDefault() : onclick?.(event))}
  {...rest}
  {@attach icon && prependIcon(icon, small ? 16 : 18)}
>
  {@render children?.()}
</button>
