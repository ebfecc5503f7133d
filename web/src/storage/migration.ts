/** Moves format 1's localStorage values into the database. It can be interrupted, and run any number of times. */
import { readSections } from "./data-reader";
import type { KeyValueStore } from "./key-value-store";
import { type Change, createTextChange, parseJson } from "./model";
import type { Repository } from "./repository";

/** Migrates the values of `legacy` under `names`. Resolves to the settings that format 1 had set aside. */
export async function migrate(repository: Repository, legacy: KeyValueStore, names: string[]) {
  const texts = new Map(names.flatMap((name) => [legacy.get(name) ?? []].flat().map((text) => [name, text])));
  const getSection = (prefix: string) =>
    Object.fromEntries(
      [...texts].filter(([name]) => name.startsWith(prefix)).map(([name, text]) => [name.slice(prefix.length), text]),
    );
  const damaged: Change[] = [];
  const parse = (name: string, text: string) => {
    const value = parseJson(text);
    if (value === undefined) damaged.push(createTextChange("unreadable", name, text));
    return value;
  };
  const sections = {
    scores: parse("scores", texts.get("scores") ?? "{}"),
    replays: getSection("replay:"),
    games: Object.values(getSection("game:")).flatMap((text) => [parse("game", text) ?? []].flat()),
    paintings: getSection("painting:"),
    unreadable: getSection("unreadable:"),
  };
  const { changes, settings, damagedCount } = readSections(sections, false);
  const practice = texts.get("practice");
  // Format 1 did not date it, so any document of format 2 is later.
  if (practice) changes.push({ type: "document", key: "practice", text: practice, savedAt: 0 });

  for (const change of [...changes, ...damaged]) repository.journal.hold(change);
  if (damagedCount + damaged.length) repository.warn("valueSetAside");
  if (await repository.flush()) {
    // A value that an old tab has rewritten meanwhile is left for the next run.
    for (const [name, text] of texts) if (legacy.get(name) === text) legacy.remove(name);
    // Format 1's values may have left no space for the tables until now.
    repository.scores.save(repository.scores.getAllTables(), false);
  }
  return settings;
}
