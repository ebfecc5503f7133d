/** A game that the reader cannot see leaves the keyboard to the page, so that Space and the arrows scroll it. */
import type { ServicesOf } from "../sessions/services";
import { isStyledVisible, observeVisibility } from "../ui/visibility";

/** Interrupts and blurs the game as it goes out of view. Returns a function that focuses it only if it is in view. */
export function restrictFocusToView(services: ServicesOf<"host" | "root" | "runner" | "screens" | "signal">) {
  const { host, root, runner, screens } = services;
  const { element, view } = host;
  let wasVisible: boolean | undefined;
  observeVisibility(services, (isVisible) => {
    if (wasVisible && !isVisible) {
      runner.interrupt();
      (element.shadowRoot?.activeElement as HTMLElement | null)?.blur();
    }
    wasVisible = isVisible;
  });
  return () => {
    // The observer is a frame behind a host that has just scrolled, but only it can tell where an outer frame is.
    if (view.top !== view && wasVisible === false) return;
    const { top, right, bottom, left } = element.getBoundingClientRect();
    const isInViewport = bottom > 0 && right > 0 && top < view.innerHeight && left < view.innerWidth;
    if (isInViewport && isStyledVisible(root)) screens.focus();
  };
}
