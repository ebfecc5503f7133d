import errorsCatalog from "./en/errors";
import type { I18n } from "./i18n";

/** The catalog's text for `error`, if it has any for its `code`. */
export function describeError(i18n: I18n, error: { code: unknown }): string | undefined {
  const messages: Record<string, (parameters: never) => string> = i18n.getMessages(errorsCatalog);
  return messages[`${error.code}`]?.(error as never);
}
