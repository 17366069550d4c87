import { nothing } from "lit";
import { Refusal } from "../api/client.js";
import { failure } from "./notices.js";

/** What a user has a component do: one thing at a time, with its failure kept for the page. */
export class Action {
  busy = false;
  /** @type {Refusal | undefined} */
  error;

  /** @param {import("lit").ReactiveControllerHost} host */
  constructor(host) {
    this.host = host;
  }

  /** @param {() => Promise<unknown>} work */
  async run(work) {
    if (this.busy) return;
    this.busy = true;
    this.error = undefined;
    this.host.requestUpdate();
    try {
      await work();
    } catch (error) {
      this.error = Refusal.of(error);
    }
    this.busy = false;
    this.host.requestUpdate();
  }

  /**
   * A listener for a click.
   * @param {() => Promise<unknown>} work
   */
  click(work) {
    return () => this.run(work);
  }

  /**
   * A listener for a form.
   * @param {(fields: Record<string, string>, form: HTMLFormElement) => Promise<unknown>} work
   */
  submit(work) {
    return (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      const form = /** @type {HTMLFormElement} */ (event.target);
      const fields = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
      return this.run(() => work(fields, form));
    };
  }

  failure() {
    return this.error ? failure(this.error) : nothing;
  }
}
