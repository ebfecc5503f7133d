/** Reads the element's attributes, and dispatches its events. */
import type { Host, HostAttributes } from "../ui/host";
import type { Mode } from "../wasm";

function readAttributes(element: Element): HostAttributes {
  /** A blank attribute counts as absent. */
  const readText = (name: string) => element.getAttribute(name)?.trim() || undefined;
  const readKeyword = (name: string) => readText(name)?.toLowerCase();
  /** Templates often write `muted="false"` for off. */
  const readFlag = (name: string) => element.hasAttribute(name) && readKeyword(name) !== "false";
  const [mode, seed, level] = [readKeyword("mode"), readText("seed"), readText("level")];
  const touch = readKeyword("touch") ?? "";
  return {
    gameOptions: {
      ...(mode && { mode: mode as Mode }),
      ...(seed && { seed }),
      ...(level && { level: (Number.isNaN(+level) ? level : +level) as number }),
    },
    autostart: readFlag("autostart"),
    autofocus: readFlag("autofocus"),
    muted: readFlag("muted"),
    links: readFlag("links"),
    touch: /^(on|true|yes)$/.test(touch) || (/^(off|false|no)$/.test(touch) ? false : undefined),
    storageKey: readText("storage-key") ?? "windfall",
    server: readText("server"),
    room: readText("room"),
    player: readText("player"),
  };
}

function createElementKey(element: Element): string {
  const index = [...document.querySelectorAll(element.localName)].indexOf(element);
  return `${location.pathname.replace(/index\.html$/, "")}#${element.id || index}`;
}

export function createHost(element: HTMLElement, homeUrl: string | undefined, recover: Host["recover"]): Host {
  let elementKey: string | undefined;
  return {
    element,
    homeUrl,
    recover,
    get elementKey() {
      elementKey ??= createElementKey(element);
      return elementKey;
    },
    get view() {
      return element.ownerDocument.defaultView ?? window;
    },
    get attributes() {
      return readAttributes(element);
    },
    emit(name, detail) {
      const event = new CustomEvent(`windfall-${name}`, { bubbles: true, composed: true, detail });
      queueMicrotask(() => element.dispatchEvent(event));
    },
  };
}
