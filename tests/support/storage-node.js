// The storage layer in Node: real core, a fake IndexedDB and localStorage, and devices on which either can fail.
import "fake-indexeddb/auto";
import { readFileSync } from "node:fs";
import { afterEach } from "node:test";
import { PlayerStorage } from "../../web/src/storage/player-storage.ts";
import { describeResult } from "../../web/src/storage/results.ts";
import { Game, init } from "../../web/src/wasm/index.ts";

await init({ module_or_path: readFileSync(new URL("../../web/generated/windfall-wasm_bg.wasm", import.meta.url)) });

export { Game };

/** By storage key. Devices share the fakes, and are kept apart by their keys. */
const devices = new Map();
const findDevice = (key) => devices.get(key.split(":")[0]);
const createQuotaError = () => new DOMException("full", "QuotaExceededError");

/** Like a browser's, it lists its keys as its own properties. */
class FakeStorage {
  getItem(key) {
    return Object.hasOwn(this, key) ? this[key] : null;
  }
  setItem(key, value) {
    if (findDevice(key).isLocalStorageFull && value.length > (this.getItem(key)?.length ?? -1))
      throw createQuotaError();
    this[key] = value;
  }
  removeItem(key) {
    delete this[key];
  }
}
Object.defineProperty(globalThis, "localStorage", { value: new FakeStorage(), configurable: true });
globalThis.navigator ??= {};
globalThis.matchMedia = () => ({ matches: false });

const { put } = IDBObjectStore.prototype;
IDBObjectStore.prototype.put = function (...values) {
  const device = findDevice(this.transaction.db.name);
  // A closing page runs no callbacks, so only a write that needs no read can finish.
  if (device.isDatabaseFull || (device.isClosingPage && this.name !== "journal")) throw createQuotaError();
  return put.apply(this, values);
};

const openTabs = new Set();
afterEach(closeAllTabs);

export async function closeAllTabs() {
  for (const tab of openTabs) await tab.close();
  for (const key of Object.keys(localStorage)) localStorage.removeItem(key);
}

export class Device {
  storageKey = `device${devices.size}`;
  isLocalStorageFull = false;
  isDatabaseFull = false;
  isClosingPage = false;

  /** `items` are localStorage's, with the keys of the default storage key. */
  constructor(items = {}) {
    devices.set(this.storageKey, this);
    this.setItems(items);
  }

  setItems(items) {
    for (const [key, text] of Object.entries(items))
      localStorage.setItem(key.replace("windfall", this.storageKey), text);
  }

  getItems() {
    const own = Object.entries(localStorage).filter(([key]) => findDevice(key) === this);
    return Object.fromEntries(own.map(([key, text]) => [key.replace(this.storageKey, "windfall"), text]));
  }

  async openTab() {
    const tab = new Tab(this);
    await tab.storage.open();
    return tab;
  }
}

/** A page with at most one game, played as a solo session plays it. */
class Tab {
  warnings = [];

  constructor(device) {
    this.device = device;
    this.storage = new PlayerStorage({
      storageKey: device.storageKey,
      wasmReady: Promise.resolve(),
      getOrigin: () => ({ element: "/#0", attributes: "," }),
      onWarning: (warning) => this.warnings.push(warning),
    });
    openTabs.add(this);
  }

  start(options = {}) {
    this.game = new Game(options);
    this.slot = this.storage.saves.createSlot();
    return this;
  }

  async continue(listed) {
    const { saved, slot } = await this.storage.saves.claim(listed ?? (await this.listSaves())[0]);
    this.game = Game.fromReplay(saved.replay);
    this.slot = slot;
    return this;
  }

  /** Taps each button, 300 ms apart. */
  play(...buttons) {
    for (const button of buttons) this.game.tap(button, this.game.state().time + 300);
    return this;
  }

  drop(count) {
    return this.play(...Array(count).fill("hardDrop"));
  }

  save() {
    const { game } = this;
    this.slot.save({
      kind: "solo",
      title: { mode: game.summary().mode },
      time: game.state().time,
      replay: game.replay(),
    });
    return this;
  }

  /** Ends the game, and returns its result with `rank`. */
  finish() {
    const { game, slot } = this;
    game.quit();
    const result = { ...describeResult(game.summary(), game.state(), game.getRecordTable()), replay: game.replay() };
    const rank = slot.finish(result);
    this.leave();
    return { ...result, rank };
  }

  leave() {
    this.game?.free();
    const released = this.slot?.release();
    this.game = this.slot = undefined;
    return released;
  }

  listSaves() {
    return this.storage.saves.listAvailable();
  }

  getScores(table = "marathon") {
    return this.storage.scores.getTable(table).map(({ score }) => score);
  }

  async readExport() {
    return JSON.parse(await this.storage.exportData());
  }

  async importFrom(other) {
    return (await this.storage.importData(await other.storage.exportData())).report;
  }

  async close() {
    await this.leave();
    await this.storage.close();
    openTabs.delete(this);
  }

  /** Runs `onPageHide` as the page's last act, and returns the page that loads next. */
  async reload(onPageHide = () => {}) {
    await this.storage.waitUntilIdle();
    this.device.isClosingPage = true;
    onPageHide();
    await this.close();
    this.device.isClosingPage = false;
    return this.device.openTab();
  }
}

/** The score, lines and time that `replay` plays out to. */
export function playReplay(replay) {
  const game = Game.fromReplay(replay);
  const { score, lines, time } = game.state();
  game.free();
  return { score, lines, time };
}

export const readGolden = (name) => readFileSync(new URL(`../golden/${name}`, import.meta.url), "utf8");
