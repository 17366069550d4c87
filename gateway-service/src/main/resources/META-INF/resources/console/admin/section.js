import { html, nothing } from "lit";
import { path } from "../api/client.js";
import { workspace } from "../shell/workspace.js";

/** @param {string} rest of a route under the chosen connection */
export const underConnection = (rest) => path`/connections/${workspace.connection?.name ?? ""}` + rest;

/** @type {(title: string, purpose: string, buttons?: unknown) => unknown} */
export const heading = (title, purpose, buttons = nothing) =>
  html`<header class="heading"><div><h2>${title}</h2><p class="muted">${purpose}</p></div><div class="row">${buttons}</div></header>`;

/** @type {(action: {busy: boolean}, label: string, cancel?: () => unknown) => unknown} */
export const formButtons = (action, label, cancel) => html`<div class="row whole">
    <button class="primary" aria-busy=${action.busy}>${label}</button>
    ${cancel ? html`<button type="button" class="quiet" @click=${cancel}>Cancel</button>` : nothing}
  </div>`;
