/** Searches off the main thread. Its first message is the compiled module; each later one is a request. */
import { initSync, SearchHandle } from "../../wasm/bot";

addEventListener("message", ({ data }: MessageEvent<WebAssembly.Module | Uint8Array>) => {
  if (!(data instanceof Uint8Array)) return void initSync({ module: data });
  const search = new SearchHandle(data);
  postMessage(search.runUntil(performance, Number.POSITIVE_INFINITY));
  search.free();
});
