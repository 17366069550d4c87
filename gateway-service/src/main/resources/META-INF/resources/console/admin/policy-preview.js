import { html, nothing } from "lit";
import { api, path } from "../api/client.js";
import "../results/data-table.js";
import { Action } from "../ui/action.js";
import { Component } from "../ui/component.js";
import { input, jsonObject } from "../ui/fields.js";
import { Loader } from "../ui/loader.js";
import { warning } from "../ui/notices.js";
import { heading, underConnection } from "./section.js";

/** @import { Failure, Row } from "../api/types.js" */
/** @typedef {{table: string, columns: string[], data: Row[], error: Failure | null}} Sample */

/** @param {Sample} sample */
function sampleView({ table, columns, data, error }) {
  return html`<h3>${table}</h3>
    ${
      error
        ? warning(error.message)
        : data.length
          ? html`<pq-data-table class="card" .columns=${columns} .rows=${data}></pq-data-table>`
          : html`<p class="muted">The role sees no rows here. Check the condition and the attributes.</p>`
    }`;
}

/** A few rows of each table, as a role would see them. */
class PolicyPreview extends Component {
  previewed = "";
  given = {};
  /** @type {Loader<{attributes_needed: string[], samples: Sample[]}>} */
  preview = new Loader(this, () =>
    api.post(underConnection(path`/policies/${this.previewed}/preview`), { attributes: this.given }),
  );
  action = new Action(this);

  /** @param {Record<string, string>} fields */
  async #tryWith({ attributes = "" }) {
    this.given = jsonObject("Attributes", attributes);
    await this.preview.reload();
  }

  /** @override */
  render() {
    const needed = this.preview.value?.attributes_needed ?? [];
    return html`${heading(`As ${this.previewed} sees it`, "A few rows of each table, read under the policy.")}
      ${
        needed.length
          ? html`<form class="stack" @submit=${this.action.submit((fields) => this.#tryWith(fields))}>
          ${input("Attributes", "attributes", { code: true, placeholder: JSON.stringify(Object.fromEntries(needed.map((name) => [name, "…"]))), hint: `As JSON. This policy needs ${needed.join(", ")}.` })}
          <div><button aria-busy=${this.action.busy}>Show rows</button></div>
        </form>`
          : nothing
      }
      ${this.action.failure()}${this.preview.render(({ samples }) => samples.map(sampleView))}`;
  }
}

customElements.define("pq-policy-preview", PolicyPreview);
