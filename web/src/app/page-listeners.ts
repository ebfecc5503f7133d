/** Connects one game to the page around it: focus, visibility, size and gamepads. */
import type { ServicesOf } from "../sessions/services";
import { runAction } from "../ui/dom";

type PageServices = ServicesOf<
  "audio" | "devices" | "host" | "i18n" | "notifications" | "root" | "runner" | "screens" | "settings" | "signal"
>;

/** Interrupts the session when the game loses the focus, or its tab is hidden. */
function observeAttention({ host: { view }, root, runner, screens, settings, signal }: PageServices): void {
  const interrupt = () => runner.interrupt();
  root.addEventListener("focusin", ({ relatedTarget }) => root.contains(relatedTarget as Node) || settings.reload());
  root.addEventListener("focusout", ({ relatedTarget }) => {
    if (root.contains(relatedTarget as Node)) return;
    if (relatedTarget) interrupt();
    // When one screen replaces another, the focus is back by the next microtask.
    else queueMicrotask(() => signal.aborted || screens.hasFocus() || interrupt());
  });
  view.addEventListener("pagehide", interrupt, { signal });
  view.addEventListener("visibilitychange", () => view.document.hidden && interrupt(), { signal });
}

function observeSize({ host, root, runner, signal }: PageServices): void {
  const updateLayout = () => runner.updateLayout();
  const observer = new host.view.ResizeObserver(updateLayout);
  observer.observe(root);
  signal.addEventListener("abort", () => observer.disconnect());
  matchMedia("(prefers-reduced-motion)").addEventListener("change", updateLayout, { signal });
  const observePixelRatio = () => {
    const onChange = () => {
      updateLayout();
      observePixelRatio();
    };
    matchMedia(`(resolution:${devicePixelRatio}dppx)`).addEventListener("change", onChange, { signal, once: true });
  };
  observePixelRatio();
}

function observeGamepads(services: PageServices): void {
  const { devices, host, root, signal } = services;
  const startPolling = () => runAction(root, async () => (await import("./gamepad-poller")).pollGamepads(services));
  host.view.addEventListener("gamepadconnected", startPolling, { signal });
  // A gamepad that was connected before this game existed sends no event.
  root.addEventListener("focusin", () => devices.gamepads.length && startPolling(), { once: true });
}

export function addPageListeners(services: PageServices): void {
  observeAttention(services);
  observeSize(services);
  observeGamepads(services);
}
