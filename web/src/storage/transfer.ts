/** What reads or writes all records at once: the history, export and import. It loads on demand. */
import { getRankingValue } from "../wasm";
import { readSections } from "./data-reader";
import { type Draft, flattenTables } from "./draft";
import { StorageError } from "./errors";
import { type MergeOutcome, mergeChanges } from "./merge";
import {
  compareText,
  FORMAT,
  type GameResult,
  getKeyId,
  getResultKey,
  isObject,
  MAX_EXPORT_LENGTH,
  type ScoreTableMap,
} from "./model";
import type { Repository } from "./repository";
import { applyDefaults, type SettingsStore, type StoredSettings } from "./settings";

const sortByKey = <T>(records: Map<string, T>) => [...records].sort(([a], [b]) => compareText(a, b));

/** The ids that exports and the history show: the bare id for the first key that has it, and the key for the rest. */
function assignPublicIds(keys: string[]): Map<string, string> {
  const takenIds = new Set<string>();
  return new Map(
    keys.map((key) => {
      const id = takenIds.has(getKeyId(key)) ? key : getKeyId(key);
      takenIds.add(id);
      return [key, id];
    }),
  );
}

/** Every result, newest first. Of those that share a game id, the best has that as its public id. */
async function readResults(draft: Draft, tables: ScoreTableMap) {
  const results = await draft.getAll("results");
  // Where IndexedDB is blocked or has been erased, localStorage still has the high scores.
  for (const [table, entries] of tables) {
    for (const entry of entries) {
      const key = getResultKey(entry);
      if (!results.has(key)) results.set(key, { ...entry, mode: table.split(":")[0] as string, table });
    }
  }
  const ranked = sortByKey(results)
    .map(([key, { table = "", score, lines, time }]) => ({ key, value: getRankingValue(table, score, lines, time) }))
    .sort((a, b) => b.value - a.value);
  const publicIds = assignPublicIds(ranked.map(({ key }) => key));
  const history = [...results]
    .map(([key, result]): GameResult => ({ ...result, id: publicIds.get(key) as string }))
    .sort((a, b) => compareText(b.date, a.date) || compareText(b.id, a.id));
  return { history, publicIds };
}

export async function getHistory(repository: Repository, mode?: string): Promise<GameResult[]> {
  const { history } = await repository.read((draft) => readResults(draft, repository.scores.getAllTables()));
  return mode === undefined ? history : history.filter((result) => result.mode === mode);
}

/** The same records always give the same text. */
export async function exportData(repository: Repository, settings: object): Promise<string> {
  const data = await repository.read(async (draft) => {
    repository.scores.load(flattenTables(await draft.getAll("tables")), false);
    const tables = repository.scores.getAllTables();
    const { history, publicIds } = await readResults(draft, tables);
    const scores = [...tables].map(([table, entries]) => [
      table,
      entries.map((entry) => ({ ...entry, id: publicIds.get(getResultKey(entry)) })),
    ]);
    const replays = sortByKey(await draft.getAll("replays")).map(([key, replay]) => [publicIds.get(key), replay]);
    const paintings = sortByKey(await draft.getAll("paintings"));
    const paintingIds = assignPublicIds(paintings.map(([key]) => key));
    return {
      scores: Object.fromEntries(scores),
      history,
      replays: Object.fromEntries(replays),
      games: sortByKey(await draft.getAll("saves")).map(([, save]) => save),
      paintings: Object.fromEntries(paintings.map(([key, code]) => [paintingIds.get(key), code])),
      unreadable: Object.fromEntries(sortByKey(await draft.getAll("unreadable"))),
    };
  });
  return JSON.stringify({ windfall: FORMAT, settings, ...data });
}

function parseExport(text: string): Record<string, unknown> {
  if (typeof text !== "string") throw new StorageError("notExport");
  if (text.length > MAX_EXPORT_LENGTH) throw new StorageError("exportTooLarge", `${MAX_EXPORT_LENGTH}`);
  let data: unknown;
  try {
    data = JSON.parse(text.trim());
  } catch (cause) {
    throw new StorageError("notJson", "", { cause });
  }
  if (!isObject(data) || typeof data.windfall !== "number") throw new StorageError("notExport");
  if (data.windfall > FORMAT) throw new StorageError("newerFormat");
  return data;
}

/** The settings that only remember the menu's last choices. */
const MENU_STATE_NAMES = ["choice", "level", "endless", "knowsDice", "computer"];

const omitMenuState = (settings: object) =>
  Object.entries(settings).filter(([name]) => !MENU_STATE_NAMES.includes(name));
const describeSettings = (settings: StoredSettings) => JSON.stringify(omitMenuState(applyDefaults(settings)));

/**
 * Merges an export in one transaction, or throws a `StorageError` and changes nothing. It applies the file's settings
 * only if the player has changed none. Otherwise it returns them as `withheldSettings`, if they differ.
 */
export async function importData(repository: Repository, settingsStore: SettingsStore, text: string) {
  const appliesSettings = !omitMenuState(settingsStore.readStored()).length;
  const { changes, settings } = readSections(parseExport(text), true);
  const settingsLength = appliesSettings && Object.keys(settings).length ? JSON.stringify(settings).length : 0;

  const mergeAll = async (draft: Draft) => {
    const savesBefore = await draft.getAll("saves");
    const outcomes = await mergeChanges(draft, changes);
    const savesAfter = await draft.getAll("saves");
    if (!repository.scores.canSave(flattenTables(draft.getWrites("tables")), settingsLength)) {
      throw new DOMException("localStorage", "QuotaExceededError");
    }
    const count = (type: string, outcome: MergeOutcome) =>
      changes.filter((change, index) => change.type === type && outcomes[index] === outcome).length;
    const replacedIds = [...savesBefore.keys()].filter((key) => !savesAfter.has(key)).map(getKeyId);
    const addedKeys = [...savesAfter.keys()].filter(
      (key) => !savesBefore.has(key) && !replacedIds.includes(getKeyId(key)),
    );
    return {
      added: { results: count("result", "added"), saves: addedKeys.length, paintings: count("painting", "added") },
      replaced: { results: count("result", "replaced"), saves: replacedIds.length },
    };
  };
  const report = await repository.commit(mergeAll).catch((cause) => {
    throw new StorageError("importNotStored", "", { cause });
  });
  repository.notify("import");
  if (appliesSettings) settingsStore.addMissing(settings);
  const hasOtherSettings = describeSettings(settingsStore.readStored()) !== describeSettings(settings);
  return { report, withheldSettings: hasOtherSettings ? settings : undefined };
}
