export * from "../../generated/windfall-wasm-replay.js";
export { default as init } from "../../generated/windfall-wasm-replay.js";
