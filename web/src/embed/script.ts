/** The entry of `windfall.js`: a classic script that finds its other files beside itself. */
import messages from "../i18n/en/loader";
import { type Build, defineElement, TAG_NAME } from "./element";

/** The build defines these content-hashed paths, so an old script never loads new wasm. */
declare const APP_PATH: string;
declare const WASM_PATH: string;
/** A hash of the element's source. A defined element cannot be replaced, so it runs only apps that were built for it. */
declare const ELEMENT_HASH: "elementHash";

/** Each copy of this script publishes its build on its own tag. */
type ScriptTag = HTMLScriptElement & { [ELEMENT_HASH]?: Build };

const script = document.currentScript as ScriptTag;
if (!script) throw new Error(messages.notAModule);
const resolveUrl = (path: string) => new URL(path, script.src).href;

async function fetchWasm(): Promise<Response> {
  const url = resolveUrl(WASM_PATH);
  const response = await fetch(url).catch(() => {
    throw new Error(messages.fetchFailed(url));
  });
  if (!response.ok) throw new Error(messages.httpError(url, response.status));
  return response;
}

const build: Build = {
  id: APP_PATH,
  async load() {
    const wasm = fetchWasm();
    // `wasmLoading` reports its failure. So does a failed import, whose own error never mentions CORS.
    wasm.catch(() => {});
    const { App, loadWasm } = await import(resolveUrl(APP_PATH)).catch((error) =>
      wasm.then(() => Promise.reject(error)),
    );
    return { App, wasmLoading: loadWasm(wasm) };
  },
};

/** Runs an uncached copy of this script, and refreshes the cached copy for the next visit. */
async function fetchBuild(): Promise<Build | undefined> {
  fetch(script.src, { cache: "reload", mode: "no-cors" }).catch(() => {});
  const tag: ScriptTag = document.createElement("script");
  // Under `integrity`, the browser refuses a script that differs. Under Trusted Types, setting `src` throws.
  await new Promise((resolve) => {
    const { nonce, integrity, crossOrigin } = script;
    const src = resolveUrl(`?${Date.now()}`);
    document.head.append(Object.assign(tag, { nonce, integrity, crossOrigin, src, onload: resolve, onerror: resolve }));
  }).catch(() => {});
  tag.remove();
  return tag[ELEMENT_HASH];
}

script[ELEMENT_HASH] = build;
defineElement(build, resolveUrl("."), fetchBuild);

if (script.hasAttribute("data-embed")) {
  const game = document.createElement(TAG_NAME);
  for (const { name, value } of script.attributes) {
    if (name.startsWith("data-") && name !== "data-embed") game.setAttribute(name.slice(5), value);
  }
  if (document.body?.contains(script)) script.after(game);
  else if (document.readyState !== "loading") document.body.append(game);
  else document.addEventListener("DOMContentLoaded", () => document.body.append(game));
}
