import { html, nothing } from "lit";
import { api } from "../api/client.js";
import { workspace } from "../shell/workspace.js";
import { Action } from "../ui/action.js";
import { Component } from "../ui/component.js";
import { options } from "../ui/fields.js";
import { counted, inWords, moment } from "../ui/format.js";
import { grid } from "../ui/grid.js";
import { Loader } from "../ui/loader.js";
import { empty } from "../ui/notices.js";
import { sqlBlock } from "../ui/sql.js";
import { heading } from "./section.js";

/** @import { PastQuery } from "../api/types.js" */

/** @type {Record<string, string>} */
const OUTCOMES = { success: "Answered", needs_clarification: "Asked back", failed: "Failed", cancelled: "Cancelled" };
/** @type {Record<string, string>} */
const TONES = { success: "accent", failed: "danger" };

/** @param {PastQuery} entry */
function row({ asked_at, caller, connection, question, sql_query, status, error_code, row_count, feedback }) {
  const detail = error_code ? inWords(error_code) : row_count === null ? "" : counted(row_count, "row");
  return [
    html`<span class="unbroken">${moment(asked_at)}</span><br /><small>${connection}</small>`,
    html`${caller.user ? `${caller.user}, through ${caller.name}` : caller.name}<br /><small>${caller.role}</small>`,
    sql_query ? html`<details><summary>${question || "Given SQL"}</summary>${sqlBlock(sql_query)}</details>` : question,
    html`<span class="badge ${TONES[status] ?? ""}">${OUTCOMES[status]}</span>
      ${feedback?.correct === false ? html`<span class="badge danger">Marked wrong</span>` : nothing}<br /><small>${detail}</small>`,
  ];
}

class AuditPage extends Component {
  /** @type {Record<string, string>} */
  filters = {};
  /** @type {Loader<{entries: PastQuery[], next: string | null}>} */
  trail = new Loader(this, () => this.#read(this.filters));
  action = new Action(this);

  /** @param {Record<string, string>} parameters */
  #read(parameters) {
    return api.get(`/audit?${new URLSearchParams(Object.entries(parameters).filter(([, value]) => value))}`);
  }

  /** @type {(shown: PastQuery[], before: string) => Promise<void>} */
  #older = async (shown, before) => {
    const { entries, next } = await this.#read({ ...this.filters, before });
    this.trail.value = { entries: [...shown, ...entries], next };
  };

  /** @override */
  render() {
    const connections = Object.fromEntries(workspace.connections.map(({ name }) => [name, name]));
    const filter = this.action.submit((fields) => {
      this.filters = fields;
      return this.trail.reload();
    });
    return html`${heading("Audit trail", "Who asked what, and which SQL ran.")}
      <form class="row filters" @submit=${filter}>
        <select name="connection" aria-label="Of the database"><option value="">Every database</option>${options(connections, "")}</select>
        <select name="status" aria-label="Outcome">${options({ "": "Every outcome", ...OUTCOMES }, "")}</select>
        <input name="user" type="search" aria-label="User" placeholder="User" />
        <button>Filter</button>
      </form>
      ${this.trail.render(({ entries, next }) =>
        entries.length === 0
          ? empty("No questions were found", "Widen the filters, or ask a question first.")
          : html`${grid("Questions", ["When", "Who", "Question", "Outcome"], entries.map(row))}
            ${next ? html`<div><button @click=${this.action.click(() => this.#older(entries, next))}>Show older</button></div>` : nothing}`,
      )}
      ${this.action.failure()}`;
  }
}

customElements.define("pq-audit-page", AuditPage);
