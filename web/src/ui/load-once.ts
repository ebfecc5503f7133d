import { getErrorMessage } from "./dom";

/**
 * Memoizes `load`, so that a wasm module has one instance. After a rejection, the next call tries again.
 * It rejects with a `TypeError`, as a failed `import` does, so that `Host.recover` treats both alike.
 */
export function loadOnce<T>(load: () => Promise<T>): () => Promise<T> {
  let loading: Promise<T> | undefined;
  return () => {
    loading ??= load().catch((error) => {
      loading = undefined;
      throw new TypeError(getErrorMessage(error), { cause: error });
    });
    return loading;
  };
}
