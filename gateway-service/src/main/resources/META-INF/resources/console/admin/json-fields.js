import { html } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { api } from "../api/client.js";
import { workspace } from "../shell/workspace.js";
import { Action } from "../ui/action.js";
import { Component } from "../ui/component.js";
import { options, typed } from "../ui/fields.js";
import { asChoices, inWords } from "../ui/format.js";
import { grid } from "../ui/grid.js";
import { Loader } from "../ui/loader.js";
import { toast } from "../ui/notices.js";
import { underConnection } from "./section.js";

/** @typedef {Record<string, string | null>} Field */

const TYPES = ["text", "number", "date", "boolean"];
const MEANINGS = ["identifier", "entity", "category", "amount", "number", "date", "flag", "text", "sensitive"];
const SPELLINGS = new Map([
  ["number", ["decimal_point", "decimal_comma"]],
  ["date", ["day_first", "month_first"]],
]);

/** How the JSON fields behind one virtual table are read. */
class JsonFields extends Component {
  table = "";
  /** @type {Loader<{fields: Field[], mappings: Field[]}>} */
  listing = new Loader(this, () => api.get(underConnection("/field-mappings")));
  action = new Action(this);

  /** @type {(field: Field, change: Field) => Promise<void>} */
  #change = async ({ table = null, kind = null, field = null }, change) => {
    /** @type {Field[]} */
    const mappings = (await api.get(underConnection("/field-mappings"))).mappings;
    const earlier = mappings.find(
      (mapping) => mapping.table === table && (mapping.kind ?? null) === kind && mapping.field === field,
    );
    const mapping = { ...earlier, table, kind, field, ...(change.data_type ? { spelling: null } : {}), ...change };
    await api.put(underConnection("/field-mappings"), {
      mappings: [mapping, ...mappings.filter((other) => other !== earlier)],
    });
    toast("The mapping was saved.");
    this.emit("saved");
  };

  /** @type {(field: Field, property: string, choices: string[]) => unknown} */
  #choice = (field, property, choices) => {
    const value = field[property] ?? "none";
    if (!workspace.caller?.administrator || choices.length === 0) return inWords(value);
    const change = (/** @type {Event} */ event) => {
      const chosen = typed(event);
      this.action.run(() => this.#change(field, { [property]: chosen }));
    };
    // Made anew after a refusal, so that it shows what holds rather than what was tried.
    return keyed(
      this.action.error,
      html`<select aria-label="${inWords(property)} of ${field.field}" @change=${change}>${options(asChoices([...choices, value]), value)}</select>`,
    );
  };

  /** @override */
  render() {
    return html`<h3>JSON fields</h3>${this.action.failure()}
      ${this.listing.render(({ fields }) =>
        grid(
          "JSON fields",
          ["Field", "Type", "Meaning", "Written as"],
          fields
            .filter((field) => field.virtual_table === this.table)
            .map((field) => [
              html`<code>${field.field}</code><br /><small>${inWords(field.mapped_by ?? "")}</small>`,
              this.#choice(field, "data_type", TYPES),
              this.#choice(field, "semantic_type", MEANINGS),
              this.#choice(field, "spelling", SPELLINGS.get(field.data_type ?? "") ?? []),
            ]),
        ),
      )}`;
  }
}

customElements.define("pq-json-fields", JsonFields);
