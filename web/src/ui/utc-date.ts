const POLL_INTERVAL_MS = 1000;

const getUtcDate = () => new Date().toISOString().slice(0, 10);

/**
 * Calls `onChange` when the UTC date changes, and returns the function that stops observing.
 * It polls, because a timeout set for midnight fires late after system sleep or a change of the clock.
 */
export function observeUtcDate(onChange: () => void): () => void {
  let date = getUtcDate();
  const timer = setInterval(() => {
    const previousDate = date;
    date = getUtcDate();
    if (date !== previousDate) onChange();
  }, POLL_INTERVAL_MS);
  return () => clearInterval(timer);
}
