/** Locale-aware formatting, and access to the message catalog. */

/** One section of the catalog. A feature imports its own, so that its text loads with its code. */
export type CatalogSection<Messages> = (i18n: I18n) => Messages;

/** A template for each plural category of the locale. `#` stands for the number. */
type PluralForms = Partial<Record<Intl.LDMLPluralRule, string>> & { other: string };

const padNumber = (value: number, digitCount = 2) => `${Math.floor(value)}`.padStart(digitCount, "0");

/** `Intl` objects are created at first use, because the first one takes tens of milliseconds on a slow phone. */
export class I18n {
  readonly #sections = new Map<CatalogSection<unknown>, unknown>();
  #integerFormat: Intl.NumberFormat | undefined;
  #decimalFormat: Intl.NumberFormat | undefined;
  readonly #pluralRules: Partial<Record<Intl.PluralRuleType, Intl.PluralRules>> = {};

  constructor(readonly locale: string) {}

  getMessages<Messages>(section: CatalogSection<Messages>): Messages {
    if (!this.#sections.has(section)) this.#sections.set(section, section(this));
    return this.#sections.get(section) as Messages;
  }

  formatInteger(value: number): string {
    this.#integerFormat ??= new Intl.NumberFormat(this.locale);
    return this.#integerFormat.format(value);
  }

  /** Formats `value` with two decimal places. */
  formatDecimal(value: number): string {
    this.#decimalFormat ??= new Intl.NumberFormat(this.locale, { minimumFractionDigits: 2, maximumFractionDigits: 2 });
    return this.#decimalFormat.format(value);
  }

  formatPlural(count: number, forms: PluralForms, type: Intl.PluralRuleType = "cardinal"): string {
    this.#pluralRules[type] ??= new Intl.PluralRules(this.locale, { type });
    return (forms[this.#pluralRules[type].select(count)] ?? forms.other).replace("#", this.formatInteger(count));
  }

  /** Formats the day and month, and the year unless it is the current one. */
  formatDate(date: Date, timeZone?: string): string {
    const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
    return date.toLocaleDateString(this.locale, { day: "numeric", month: "short", year, timeZone });
  }

  /** Formats `m:ss`, or `h:mm:ss` from one hour. */
  formatDuration(ms: number): string {
    const [minutes, seconds] = [Math.floor(ms / 60_000), padNumber((ms / 1000) % 60)];
    if (minutes < 60) return `${minutes}:${seconds}`;
    return `${Math.floor(minutes / 60)}:${padNumber(minutes % 60)}:${seconds}`;
  }

  formatPreciseDuration(ms: number): string {
    return `${this.formatDuration(ms)}.${padNumber(ms % 1000, 3)}`;
  }
}
