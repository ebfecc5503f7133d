/** Loads the wasm module that rounds against the computer and Practice share. */
import wasmUrl from "../../generated/windfall-wasm-bot_bg.wasm";
import loaderMessages from "../i18n/en/loader";
import { loadOnce } from "../ui/load-once";
import { init } from "../wasm/bot";

export async function fetchFile(url: string): Promise<Response> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(loaderMessages.httpError(url, response.status));
  return response;
}

/** Instantiates the module, and resolves to its compiled form, which a worker can instantiate too. */
export const loadBotModule = loadOnce(async (): Promise<WebAssembly.Module> => {
  const module = await WebAssembly.compile(await (await fetchFile(wasmUrl)).arrayBuffer());
  await init({ module_or_path: module });
  return module;
});
