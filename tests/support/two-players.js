// A page script for tests: one element with the real app, running a session of two players.
import { App, loadWasm } from "../../web/src/app/app.ts";
import { createHost } from "../../web/src/embed/host.ts";
import { COMMANDS } from "../../web/src/storage/key-bindings.ts";
import { Clock } from "../../web/src/ui/clock.ts";
import { Game } from "../../web/src/wasm/index.ts";

const NO_KEYS = Object.fromEntries(COMMANDS.map((command) => [command, []]));

function createPlayer(keys) {
  const game = new Game({ position: { board: ["####..####"], queue: "OOO" } });
  return { simulation: game, controls: game, keyBindings: { ...NO_KEYS, ...keys } };
}

export async function startTwoPlayers(element) {
  const app = new App(createHost(element), element.attachShadow({ mode: "open" }), loadWasm());
  await app.open();
  const { runner, screens } = app.services;
  const players = [
    createPlayer({ left: ["KeyA"], right: ["KeyD"], hardDrop: ["KeyW"] }),
    createPlayer({ left: ["ArrowLeft"], right: ["ArrowRight"], hardDrop: ["ArrowUp"] }),
  ];
  const ignore = () => {};
  const handlers = { pause: ignore, resume: ignore, interrupt: ignore, close: ignore };
  runner.setSession({ title: "Two", players, clock: new Clock(), isPaused: false, ...handlers });
  runner.startClock();
  screens.focus();
  return { getStates: () => players.map(({ simulation }) => simulation.state()), router: app.router };
}
