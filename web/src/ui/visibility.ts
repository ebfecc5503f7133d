/** Whether the reader can see an element: it is in the viewport, displayed, and not under `visibility: hidden`. */
import type { Host } from "./host";

export const isStyledVisible = (element: Element) => getComputedStyle(element).visibility === "visible";

/** Calls `onChange` after the next layout and at each change, until `signal` aborts. `root` is the game's root element. */
export function observeVisibility(
  { host, root, signal }: { host: Host; root: HTMLElement; signal: AbortSignal },
  onChange: (isVisible: boolean) => void,
  rootMargin?: string,
): void {
  let isIntersecting = false;
  const report = () => onChange(isIntersecting && isStyledVisible(root));
  const handleEntries = (entries: IntersectionObserverEntry[]) => {
    isIntersecting = !!entries.at(-1)?.isIntersecting;
    report();
  };
  const observer = new host.view.IntersectionObserver(handleEntries, { rootMargin });
  observer.observe(root);
  signal.addEventListener("abort", () => observer.disconnect());
  // No observer reports `visibility`, so `.game::before` has a transition on it.
  root.addEventListener("transitionend", ({ target }) => target === root && report(), { signal });
}
