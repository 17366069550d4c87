import { html, nothing } from "lit";
import { api } from "../api/client.js";
import { Action } from "../ui/action.js";
import { Component } from "../ui/component.js";
import { input } from "../ui/fields.js";
import { counted, inWords } from "../ui/format.js";
import { grid } from "../ui/grid.js";
import { toast } from "../ui/notices.js";
import "./json-fields.js";
import { formButtons, underConnection } from "./section.js";

/** @import { Column, Table } from "../api/types.js" */

/** @param {Column} column */
function values({ masked, profile }) {
  if (masked) return "Masked";
  if (profile?.minimum) return `${profile.minimum} to ${profile.maximum}`;
  return profile?.common_values.slice(0, 3).join(", ");
}

/** One table's columns, with descriptions to edit. */
class TableDetail extends Component {
  table = /** @type {Table} */ ({});
  action = new Action(this);

  /** @param {Record<string, string>} fields */
  async #save(fields) {
    const { name: table, description, columns } = this.table;
    const descriptions = [
      { column: null, before: description, now: fields.table },
      ...columns.map((column, at) => ({ column: column.name, before: column.description, now: fields[at] })),
    ]
      // A one-line field drops line breaks, which is no edit.
      .filter(({ before, now }) => now !== (before ?? "").replace(/[\r\n]/g, ""))
      .map(({ column, now }) => ({ table, column, description: now }));
    if (descriptions.length) await api.put(underConnection("/descriptions"), { descriptions });
    toast(`${counted(descriptions.length, "description")} saved.`);
    this.emit("saved");
  }

  /** @type {(column: Column, at: number) => unknown[]} */
  #row = (column, at) => {
    const target = this.table.foreign_keys.find((key) => key.columns.includes(column.name))?.to_table;
    return [
      html`<strong>${column.name}</strong> ${this.table.primary_key.includes(column.name) ? html`<span class="badge">Key</span>` : nothing}
        <br /><small>${column.type}${target ? ` → ${target}` : ""}</small>`,
      html`<small>${values(column)}</small>`,
      html`<input name=${at} value=${column.description ?? ""} aria-label="Description of ${column.name}" autocomplete="off" />`,
    ];
  };

  /** @override */
  render() {
    const { name, kind, row_estimate, read_from, description, columns } = this.table;
    const about = read_from ? `Read from the JSON in ${read_from}` : inWords(kind);
    return html`<form class="stack" @submit=${this.action.submit((fields) => this.#save(fields))}>
        <div><h3>${name}</h3><small>${about}${row_estimate === null ? "" : `, about ${counted(row_estimate, "row")}`}</small></div>
        ${input("What one row is", "table", { value: description })}
        ${grid("Columns", ["Column", "Values", "Description"], columns.map(this.#row))}
        ${this.action.failure()}${formButtons(this.action, "Save descriptions")}
      </form>
      ${read_from ? html`<pq-json-fields .table=${name}></pq-json-fields>` : nothing}`;
  }
}

customElements.define("pq-table-detail", TableDetail);
