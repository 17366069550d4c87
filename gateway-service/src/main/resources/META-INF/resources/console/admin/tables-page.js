import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { api } from "../api/client.js";
import { Action } from "../ui/action.js";
import { Component } from "../ui/component.js";
import { fileButton, typed } from "../ui/fields.js";
import { Loader } from "../ui/loader.js";
import { empty } from "../ui/notices.js";
import { CATALOG_TYPES, catalogOutcome } from "./catalog-file.js";
import { heading, underConnection } from "./section.js";
import "./table-detail.js";

/** @import { Described, Table } from "../api/types.js" */

const MOST_LISTED = 200;

class TablesPage extends Component {
  /** @override */
  static properties = { search: { state: true }, chosen: { state: true } };

  /** @type {Loader<{tables: Table[]}>} */
  catalog = new Loader(this, () => api.get(underConnection("/catalog")));
  action = new Action(this);
  /** @type {Described | undefined} */
  uploaded;

  constructor() {
    super();
    this.search = "";
    this.chosen = "";
  }

  /** @param {File} file */
  async #upload(file) {
    this.uploaded = await api.put(underConnection("/catalog"), new Blob([file], { type: "application/octet-stream" }));
    await this.catalog.reload();
  }

  /** @param {Table[]} tables */
  #browser(tables) {
    const search = this.search.trim().toLowerCase();
    const found = tables.filter((table) =>
      [table, ...table.columns].some(({ name }) => name.toLowerCase().includes(search)),
    );
    const current = found.find(({ name }) => name === this.chosen) ?? found[0];
    return html`<div class="browser">
      <div class="stack">
        <input type="search" aria-label="Find a table or column" placeholder="Find a table or column" @input=${(
          /** @type {Event} */ event,
        ) => {
          this.search = typed(event);
        }} />
        <div class="names" role="group" aria-label="Tables">
          ${found.slice(0, MOST_LISTED).map(
            (table) => html`<button class="item" aria-current=${table === current} @click=${() => {
              this.chosen = table.name;
            }}>
              <span class="clipped">${table.name}</span>${table.read_from ? html`<span class="badge trailing">JSON</span>` : nothing}
            </button>`,
          )}
          ${found.length > MOST_LISTED ? html`<small>Search to reach the other tables.</small>` : nothing}
        </div>
      </div>
      ${
        current
          ? keyed(
              current,
              html`<pq-table-detail .table=${current} @saved=${() => this.catalog.reload()}></pq-table-detail>`,
            )
          : empty(
              "No table was found",
              search ? "Try fewer letters." : "Check that the login may read some, then refresh the connection.",
            )
      }
    </div>`;
  }

  /** @override */
  render() {
    return html`${heading(
      "Tables",
      "A few words on what a column means make answers better.",
      fileButton("Upload a catalog file", CATALOG_TYPES, (file) => this.action.run(() => this.#upload(file))),
    )}
      ${this.action.failure()}${catalogOutcome(this.uploaded)}${this.catalog.render(({ tables }) => this.#browser(tables))}`;
  }
}

customElements.define("pq-tables-page", TablesPage);
