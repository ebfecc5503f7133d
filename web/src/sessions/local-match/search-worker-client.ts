/** Runs the bots' searches in a worker, or in short slices on the page where a CSP forbids workers. */
import { loadOnce } from "../../ui/load-once";
import { SearchHandle } from "../../wasm/bot";
import { fetchFile, loadBotModule } from "../bot-module";
import workerUrl from "./search.worker.ts?url";

const SLICE_DURATION_MS = 2;

interface SearchJob {
  request: Uint8Array;
  onResult(result: Uint8Array): void;
}

export interface SearchWorkerSource {
  module: WebAssembly.Module;
  /** A worker must come from the page's own origin, so a cross-origin embed runs a `blob:` copy. */
  workerUrl: string;
}

async function createWorkerBlobUrl(): Promise<string> {
  const code = await (await fetchFile(workerUrl)).text();
  return URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
}

export const loadSearchWorkerSource = loadOnce(async (): Promise<SearchWorkerSource> => {
  const isSameOrigin = new URL(workerUrl).origin === location.origin;
  const [module, url] = await Promise.all([loadBotModule(), isSameOrigin ? workerUrl : createWorkerBlobUrl()]);
  return { module, workerUrl: url };
});

export class SearchWorkerClient {
  /** Oldest first, which is also the order of the results. */
  readonly #jobs: SearchJob[] = [];
  #worker: Worker | undefined;
  /** The search that is running in slices. */
  #search: SearchHandle | undefined;
  #sliceTimer = 0;

  constructor({ module, workerUrl }: SearchWorkerSource) {
    // A CSP refuses a worker by throwing in some browsers, and by an error event in others.
    try {
      this.#worker = new Worker(workerUrl);
      this.#worker.onmessage = ({ data }) => this.#jobs.shift()?.onResult(data);
      this.#worker.onerror = (event) => {
        event.preventDefault();
        this.#terminateWorker();
        this.#scheduleSlice();
      };
      this.#worker.postMessage(module);
    } catch {
      this.#terminateWorker();
    }
  }

  startSearch(request: Uint8Array, onResult: SearchJob["onResult"]): void {
    this.#jobs.push({ request, onResult });
    if (this.#worker) this.#worker.postMessage(request);
    else this.#scheduleSlice();
  }

  close(): void {
    this.#jobs.length = 0;
    clearTimeout(this.#sliceTimer);
    this.#terminateWorker();
    this.#freeSearch();
  }

  #terminateWorker(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  #freeSearch(): void {
    this.#search?.free();
    this.#search = undefined;
  }

  #scheduleSlice(): void {
    const [job] = this.#jobs;
    if (!job || this.#sliceTimer) return;
    this.#sliceTimer = window.setTimeout(() => {
      this.#sliceTimer = 0;
      this.#search ??= new SearchHandle(job.request);
      const result = this.#search.runUntil(performance, performance.now() + SLICE_DURATION_MS);
      if (result) {
        this.#freeSearch();
        this.#jobs.shift()?.onResult(result);
      }
      this.#scheduleSlice();
    });
  }
}
