/** The WebSocket and timers of one room client. It reconnects for as long as that can succeed. */
import { getErrorMessage } from "../ui/dom";
import { getCloseReason, isPermanentClose, type Reason, type RoomClient } from "../wasm/rooms";

/** A socket that is stalled or unanswered for this long is replaced. */
const STALL_TIMEOUT_MS = 10_000;
const RECONNECT_TIMEOUT_MS = 60_000;
const [MIN_RETRY_DELAY_MS, MAX_RETRY_DELAY_MS] = [200, 3000];
/** The client is not advanced more often than a screen refreshes. */
const MIN_TICK_INTERVAL_MS = 8;

export type ConnectionFailure =
  | { kind: "closed"; reason: Reason }
  /** `detail` is the browser's error for `blocked`, and otherwise the server's host. */
  | { kind: "blocked" | "offline" | "unreachable" | "lost"; detail: string };

export interface ConnectionStatus {
  /** The player has joined, and the server has stopped answering since. */
  isStalled: boolean;
  /** The player's board ignores input until it is synchronized with the server's. */
  isSuspended: boolean;
}

export interface ConnectionListener {
  /** The client received a message, or its clock advanced. */
  onUpdate(): void;
  onStatusChange(status: ConnectionStatus): void;
  onFailure(failure: ConnectionFailure): void;
}

export class RoomConnection {
  readonly #abortController = new AbortController();
  #socket: WebSocket | undefined;
  #status: ConnectionStatus = { isStalled: false, isSuspended: false };
  #stallTimer = 0;
  #retryTimer = 0;
  #tickTimer = 0;
  #nextTickTime: number | undefined;
  #disconnectTime: number | undefined;

  /** `view` is the window that shows the game. Its opener may be hidden, with throttled timers. */
  constructor(
    private readonly view: Window,
    private readonly url: string,
    private readonly client: RoomClient,
    private readonly listener: ConnectionListener,
  ) {
    let isUnloading = false;
    const handlePageEvent = ({ type }: Event) => {
      // A page that is unloading is hidden too, but must not get a hidden page's longer seat timeout.
      isUnloading = type === "pagehide" || (isUnloading && this.view.document.hidden);
      client.setHidden(this.view.document.hidden && !isUnloading);
      if (this.#socket) this.flush();
      else if (!isUnloading) this.open();
    };
    for (const type of ["online", "visibilitychange", "pagehide"]) {
      view.addEventListener(type, handlePageEvent, { signal: this.#abortController.signal });
    }
    client.setHidden(this.view.document.hidden);
  }

  open(): void {
    this.#closeSocket();
    try {
      this.#socket = new WebSocket(this.url);
    } catch (error) {
      this.listener.onFailure({ kind: "blocked", detail: getErrorMessage(error) });
      return;
    }
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onopen = () => {
      this.client.connect();
      this.flush();
    };
    this.#socket.onmessage = ({ data }) => this.#handleMessage(new Uint8Array(data));
    this.#socket.onclose = ({ code }) => this.#handleClose(code);
    this.#updateStatus();
  }

  /** Sends the client's queued messages, and schedules its next tick. Call it after every use of the client. */
  flush(): void {
    if (this.#abortController.signal.aborted) return;
    for (let bytes = this.client.takeMessage(); bytes; bytes = this.client.takeMessage()) {
      this.#socket?.send(bytes as Uint8Array<ArrayBuffer>);
    }
    this.#updateStatus();
    const nextTickTime = this.client.getNextEventTime();
    if (nextTickTime === this.#nextTickTime) return;
    this.#nextTickTime = nextTickTime;
    this.view.clearTimeout(this.#tickTimer);
    if (nextTickTime === undefined) return;
    const delay = Math.max(MIN_TICK_INTERVAL_MS, Math.ceil(nextTickTime - performance.now()));
    this.#tickTimer = this.view.setTimeout(() => this.#tick(), delay);
  }

  close(): void {
    this.#abortController.abort();
    this.#closeSocket();
    this.view.clearTimeout(this.#tickTimer);
  }

  #tick(): void {
    this.#nextTickTime = undefined;
    this.client.advance(performance.now());
    this.flush();
    this.listener.onUpdate();
  }

  #handleMessage(bytes: Uint8Array): void {
    try {
      this.client.receive(bytes, performance.now());
    } catch (error) {
      this.listener.onFailure({ kind: "closed", reason: error as Reason });
      return;
    }
    this.flush();
    this.#disconnectTime = undefined;
    this.listener.onUpdate();
  }

  /** Runs the stall timeout while there is a socket that the server does not answer, and reports changes. */
  #updateStatus(): void {
    const { client } = this;
    if (!client.isStalled()) this.#clearStallTimer();
    else if (this.#socket) this.#stallTimer ||= this.view.setTimeout(() => this.#handleClose(0), STALL_TIMEOUT_MS);
    const [isStalled, isSuspended] = [client.isStalled() && client.id() > 0, client.isSuspended()];
    if (isStalled === this.#status.isStalled && isSuspended === this.#status.isSuspended) return;
    this.#status = { isStalled, isSuspended };
    this.listener.onStatusChange(this.#status);
  }

  #clearStallTimer(): void {
    if (this.#stallTimer) this.view.clearTimeout(this.#stallTimer);
    this.#stallTimer = 0;
  }

  #closeSocket(): void {
    this.view.clearTimeout(this.#retryTimer);
    this.#clearStallTimer();
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = undefined;
    this.client.disconnect();
  }

  #handleClose(code: number): void {
    this.#closeSocket();
    const offlineMs = this.#disconnectTime === undefined ? 0 : performance.now() - this.#disconnectTime;
    const hasJoined = this.client.id() > 0;
    if (hasJoined && !isPermanentClose(code) && (offlineMs < RECONNECT_TIMEOUT_MS || this.view.document.hidden)) {
      this.#disconnectTime ??= performance.now();
      // The jitter keeps all clients from reaching a restarted server at once.
      const delay = Math.min(MAX_RETRY_DELAY_MS, MIN_RETRY_DELAY_MS + offlineMs / 2) * (0.5 + Math.random() / 2);
      this.#retryTimer = this.view.setTimeout(() => this.open(), delay);
      this.flush();
      return;
    }
    const reason = getCloseReason(code);
    const kind = hasJoined ? "lost" : navigator.onLine ? "unreachable" : "offline";
    this.listener.onFailure(reason ? { kind: "closed", reason } : { kind, detail: new URL(this.url).host });
  }
}
