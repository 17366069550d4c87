import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { api, path, Refusal } from "../api/client.js";
import { Action } from "../ui/action.js";
import { Component } from "../ui/component.js";
import { checkbox, input, labelled, options, typed } from "../ui/fields.js";
import { iconButton } from "../ui/icons.js";
import { Loader } from "../ui/loader.js";
import { toast } from "../ui/notices.js";
import { formButtons, underConnection } from "./section.js";

/** @import { Policy, Table, TableRule } from "../api/types.js" */

const TREATMENTS = { show: "Shown", mask: "Masked", hide: "Hidden" };

/** Edits a copy of a policy. It emits `saved` with the role, or `cancelled`. */
class PolicyEditor extends Component {
  /** @type {Policy} */
  policy = { role: "", curates: false, tables: {} };
  /** @type {string[]} */
  takenRoles = [];
  /** @type {Loader<{tables: (Table & {schema: string})[]}>} */
  catalog = new Loader(this, () => api.get(underConnection("/catalog")));
  action = new Action(this);
  /** @type {Map<string, TableRule>} */
  #rules = new Map();

  /** @override */
  connectedCallback() {
    super.connectedCallback();
    this.#rules = new Map(Object.entries(structuredClone(this.policy.tables)));
  }

  /** @param {Record<string, string>} fields */
  async #save({ role: named = "", curates }) {
    const role = this.policy.role || named.trim();
    if (!this.policy.role && this.takenRoles.includes(role))
      throw new Refusal(409, `${role} has a policy already.`, "Edit that one, or name another role.");
    await api.put(underConnection(path`/policies/${role}`), {
      curates: Boolean(curates),
      tables: Object.fromEntries(this.#rules),
    });
    toast("The policy was saved. It holds from the next question on.");
    this.emit("saved", role);
  }

  /** @type {(rule: TableRule, column: string, treatment: string) => void} */
  #treat = (rule, column, treatment) => {
    for (const list of /** @type {const} */ (["hide", "mask"])) {
      rule[list] = [...(rule[list] ?? []).filter((other) => other !== column), ...(treatment === list ? [column] : [])];
    }
    this.requestUpdate();
  };

  /** @type {(name: string, rule: TableRule, table: Table | undefined) => unknown} */
  #rule = (name, rule, table) => {
    const { hide = [], mask = [] } = rule;
    const columns = [...new Set([...(table?.columns.map((column) => column.name) ?? []), ...hide, ...mask])];
    const remove = () => {
      this.#rules.delete(name);
      this.requestUpdate();
    };
    return html`<div class="rule stack" role="group" aria-label=${name}>
      <div class="row"><h4 class="grow">${name}</h4>${iconButton("trash", `Remove ${name}`, remove)}</div>
      ${labelled(
        "Only rows where",
        html`<input class="code" value=${rule.rows ?? ""} placeholder="All rows" spellcheck="false"
          @input=${(/** @type {Event} */ event) => {
            rule.rows = typed(event).trim() || null;
          }} />`,
        "A condition, with :name for an attribute, as in tenant_id = :tenant.",
      )}
      ${
        columns.length
          ? html`<details>
          <summary>Columns: ${hide.length} hidden, ${mask.length} masked</summary>
          <div class="columns narrow">${columns.map((column) =>
            labelled(
              column,
              html`<select @change=${(/** @type {Event} */ event) => this.#treat(rule, column, typed(event))}>
              ${options(TREATMENTS, hide.includes(column) ? "hide" : mask.includes(column) ? "mask" : "show")}</select>`,
            ),
          )}</div>
        </details>`
          : nothing
      }
    </div>`;
  };

  /** @param {(Table & {schema: string})[]} tables */
  #adder(tables) {
    const real = tables.filter((table) => !table.read_from);
    const names = [...new Set([...real.map(({ name }) => name), ...real.map(({ schema }) => `${schema}.*`)])].filter(
      (name) => !this.#rules.has(name),
    );
    const add = () => {
      const picker = /** @type {HTMLSelectElement} */ (this.querySelector(".adder select"));
      if (picker.value) this.#rules.set(picker.value, {});
      picker.value = "";
      this.requestUpdate();
    };
    return html`<div class="row adder">
      ${labelled("Add a table", html`<select><option value="">Choose one</option>${names.map((name) => html`<option value=${name}>${name}</option>`)}</select>`)}
      <button type="button" @click=${add}>Add</button>
    </div>
    <small>What is not listed does not exist for the role.</small>`;
  }

  /** @override */
  render() {
    const { role, curates } = this.policy;
    return this.catalog.render(
      ({
        tables,
      }) => html`<form class="card padded stack" @submit=${this.action.submit((fields) => this.#save(fields))}>
        ${role ? html`<h3>The policy of ${role}</h3>` : html`<h3>A new policy</h3>${input("Role", "role", { required: true, placeholder: "seller" })}`}
        ${checkbox("May edit descriptions, the glossary and lessons", "curates", curates)}
        ${repeat(
          this.#rules,
          ([name]) => name,
          ([name, rule]) =>
            this.#rule(
              name,
              rule,
              tables.find((table) => table.name === name),
            ),
        )}
        ${this.#adder(tables)}
        ${this.action.failure()}${formButtons(this.action, "Save and preview", () => this.emit("cancelled"))}
      </form>`,
    );
  }
}

customElements.define("pq-policy-editor", PolicyEditor);
