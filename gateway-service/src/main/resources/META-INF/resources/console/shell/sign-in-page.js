import { html, nothing } from "lit";
import { credential } from "../api/credential.js";
import { leaveForIssuer } from "../api/oidc.js";
import { Action } from "../ui/action.js";
import { Component } from "../ui/component.js";
import { checkbox, input } from "../ui/fields.js";
import { failure } from "../ui/notices.js";
import { workspace } from "./workspace.js";

class SignInPage extends Component {
  /** @override */
  static properties = { ways: {}, refusal: {} };

  action = new Action(this);

  constructor() {
    super();
    /** @type {import("../api/types.js").SignInWays | undefined} */
    this.ways = undefined;
    /** @type {import("../api/client.js").Refusal | undefined} why the last sign-in ended */
    this.refusal = undefined;
  }

  /** @param {Record<string, string>} fields */
  async #useKey({ key = "", lasting }) {
    credential.set(key.trim(), Boolean(lasting));
    await workspace.load().catch((error) => {
      credential.forget();
      throw error;
    });
  }

  /** @override */
  render() {
    const client = this.ways?.oidc;
    const error = this.action.error ?? this.refusal;
    return html`<main class="sign-in">
      <form class="card padded stack" @submit=${this.action.submit((fields) => this.#useKey(fields))}>
        <img src="/console/icon.svg" alt="" width="40" height="40" />
        <div><h1>Sign in to Plainquery</h1><p class="muted">Ask your database in plain language.</p></div>
        ${error ? failure(error) : nothing}
        ${client ? html`<button type="button" class="primary" @click=${this.action.click(() => leaveForIssuer(client))}>Sign in with single sign-on</button>` : nothing}
        ${input("API key", "key", { type: "password", required: true, hint: "No key yet? An administrator can create one for you." })}
        ${checkbox("Stay signed in on this device", "lasting")}
        <button class=${client ? "" : "primary"} aria-busy=${this.action.busy}>Sign in</button>
      </form>
    </main>`;
  }
}

customElements.define("pq-sign-in-page", SignInPage);
