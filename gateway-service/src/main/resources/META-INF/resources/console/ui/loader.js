import { html } from "lit";
import { Refusal } from "../api/client.js";
import { failure, waiting } from "./notices.js";

/**
 * What a component reads from the API when it appears, with the states of loading and of failure.
 * @template T
 */
export class Loader {
  /** @type {T | undefined} */
  value;
  /** @type {Refusal | undefined} */
  error;
  #latest = 0;

  /**
   * @param {import("lit").ReactiveControllerHost} host
   * @param {() => Promise<T>} read
   */
  constructor(host, read) {
    this.host = host;
    this.read = read;
    host.addController(this);
  }

  hostConnected() {
    this.reload();
  }

  /** The old value stays on the page until the new one comes. */
  async reload() {
    const turn = ++this.#latest;
    const [outcome] = await Promise.allSettled([this.read()]);
    if (turn !== this.#latest) return;
    this.error = outcome.status === "rejected" ? Refusal.of(outcome.reason) : undefined;
    if (outcome.status === "fulfilled") this.value = outcome.value;
    this.host.requestUpdate();
  }

  /** @param {(value: T) => unknown} ready */
  render(ready) {
    if (this.error) return failure(this.error, html`<button @click=${() => this.reload()}>Try again</button>`);
    return this.value === undefined ? waiting("Loading…") : ready(this.value);
  }
}
