/** The messages of the element and the script, which must work when no other file has loaded. */
export default {
  loadFailed: (cause: string) => `Windfall could not load: ${cause}`,
  reloadAdvice: (message: string) => `${message}. Reload the page to try again.`,
  updated: "Windfall has been updated.",
  notReady: "<windfall-game> is not ready: add it to the page and await its ready promise",
  notAModule: 'windfall.js is not a module: remove type="module", or import windfall.mjs',
  fetchFailed: (url: string) => `${url} could not be fetched: check the network, CORS, and connect-src in the CSP`,
  httpError: (url: string, status: number) => `${url} answered ${status}`,
};
