export * from "../../generated/windfall-wasm-bot.js";
export { default as init } from "../../generated/windfall-wasm-bot.js";
