import { mount, type Component } from 'svelte';
import type { Attachment } from 'svelte/attachments';

/** A Lucide icon, imported by its own path: `@lucide/svelte/icons/star`. */
export type Icon = Component<{ size?: number; strokeWidth?: number }>;

const templateCache = new Map<Icon, Element>();

function getIconTemplate(icon: Icon): Element {
  const cached = templateCache.get(icon);
  if (cached) return cached;
  const target = document.createElement('div');
  mount(icon, { target });
  const [template] = target.children;
  templateCache.set(icon, template);
  return template;
}

/**
 * Prepends a clone of `icon` to an element. A list has dozens of icons, and as components they took a third of its
 * render time.
 */
export function prependIcon(icon: Icon, size: number): Attachment {
  return (element) => {
    const copy = getIconTemplate(icon).cloneNode(true) as Element;
    for (const dimension of ['width', 'height']) copy.setAttribute(dimension, String(size));
    element.prepend(copy);
    return () => copy.remove();
  };
}
