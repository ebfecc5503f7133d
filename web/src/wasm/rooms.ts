export * from "../../generated/windfall-wasm-rooms.js";
export { default as init } from "../../generated/windfall-wasm-rooms.js";
