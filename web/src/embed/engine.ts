/** The entry of `engine.js`: the rules with no DOM, for browsers and Node. */
import wasmUrl from "../../generated/windfall-wasm_bg.wasm";
import { type Button, Game as GameHandle, type GameOptions, type Handling, init as instantiate } from "../wasm";

/** A variable, so that browser bundlers do not try to resolve it. */
const NODE_FS_MODULE: string = "node:fs/promises";

type WasmSource = string | URL | BufferSource;

let loading: Promise<void> | undefined;
let isLoaded = false;

async function loadWasm(source: WasmSource): Promise<void> {
  const isFileUrl = (typeof source === "string" || source instanceof URL) && `${source}`.startsWith("file:");
  const input = isFileUrl
    ? (await import(/* @vite-ignore */ /* webpackIgnore: true */ NODE_FS_MODULE)).readFile(new URL(`${source}`))
    : source;
  await instantiate({ module_or_path: input });
  isLoaded = true;
}

/** Concurrent calls share one instance, since a second would invalidate the games of the first. */
export default function init(source: WasmSource = wasmUrl): Promise<void> {
  loading ??= loadWasm(source).catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

function createError(code: string, message: string): Error {
  return Object.assign(new Error(message), { code });
}

function checkLoaded(): void {
  if (!isLoaded) throw createError("notInitialized", "the engine is not loaded: await init() before creating a Game");
}

/**
 * Rejects calls on a freed game before they reach WebAssembly. There, wasm-bindgen throws through
 * the Rust frames without restoring the shadow stack pointer, so each such call leaks stack until
 * every game in the module traps.
 */
export class Game implements GameHandle {
  #handleOrNull: GameHandle | null;

  constructor(options?: GameOptions | GameHandle) {
    checkLoaded();
    this.#handleOrNull = options instanceof GameHandle ? options : new GameHandle(options);
  }

  static fromReplay(replay: string): Game {
    checkLoaded();
    return new Game(GameHandle.fromReplay(replay));
  }

  get #handle(): GameHandle {
    if (!this.#handleOrNull) throw createError("gameFreed", "this Game was freed: free() must be its last call");
    return this.#handleOrNull;
  }

  press(button: Button, time: number) {
    this.#handle.press(button, time);
  }

  release(button: Button, time: number) {
    this.#handle.release(button, time);
  }

  tap(button: Button, time: number) {
    this.#handle.tap(button, time);
  }

  pressHeld(button: Button, heldMs: number, time: number) {
    this.#handle.pressHeld(button, heldMs, time);
  }

  steer(column: number, time: number) {
    this.#handle.steer(column, time);
  }

  penalty(rows: number, time: number) {
    this.#handle.penalty(rows, time);
  }

  setHandling(handling: Partial<Handling>) {
    this.#handle.setHandling(handling);
  }

  advance(time: number) {
    this.#handle.advance(time);
  }

  quit() {
    this.#handle.quit();
  }

  state() {
    return this.#handle.state();
  }

  events() {
    return this.#handle.events();
  }

  summary() {
    return this.#handle.summary();
  }

  replay() {
    return this.#handle.replay();
  }

  getRecordTable() {
    return this.#handle.getRecordTable();
  }

  getTableName() {
    return this.#handle.getTableName();
  }

  paint(frame: Uint32Array) {
    this.#handle.paint(frame);
  }

  free() {
    this.#handleOrNull?.free();
    this.#handleOrNull = null;
  }

  [Symbol.dispose]() {
    this.free();
  }
}
