/** Marks the games that some page is playing, with a Web Lock for each. */

/** The locks that this page holds. Insecure and sandboxed pages have no Web Locks, and go by this alone. */
const heldNames = new Set<string>();

/** Resolves to a function that releases the lock, or to `undefined` if it is still held after `timeoutMs`. */
export function acquireLock(name: string, timeoutMs = 0): Promise<(() => Promise<unknown>) | undefined> {
  if (heldNames.has(name)) return Promise.resolve(undefined);
  heldNames.add(name);
  return new Promise((resolve) => {
    let request: Promise<unknown> = Promise.resolve();
    const grant = () =>
      new Promise<void>((endRequest) =>
        resolve(() => {
          heldNames.delete(name);
          endRequest();
          return request;
        }),
      );
    const refuse = () => {
      heldNames.delete(name);
      resolve(undefined);
    };
    const options = timeoutMs ? { signal: AbortSignal.timeout(timeoutMs) } : { ifAvailable: true };
    request =
      navigator.locks
        ?.request(name, options, (lock) => (lock ? grant() : refuse()))
        .catch((error: Error) => (error.name === "SecurityError" ? grant() : refuse())) ?? grant();
  });
}

export async function listHeldLocks(): Promise<Set<string | undefined>> {
  const snapshot = await navigator.locks?.query().catch(() => undefined);
  return new Set([...heldNames, ...(snapshot?.held ?? []).map(({ name }) => name)]);
}
