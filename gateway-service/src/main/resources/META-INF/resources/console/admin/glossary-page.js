import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { api, path } from "../api/client.js";
import { Action } from "../ui/action.js";
import { Component } from "../ui/component.js";
import { confirmed } from "../ui/confirm.js";
import { commaList, input } from "../ui/fields.js";
import { grid } from "../ui/grid.js";
import { icon, iconButton } from "../ui/icons.js";
import { Loader } from "../ui/loader.js";
import { empty, toast } from "../ui/notices.js";
import { formButtons, heading, underConnection } from "./section.js";

/** @typedef {{id: string, term: string, meaning: string, synonyms: string[], table: string | null, sql: string | null}} Term */

class GlossaryPage extends Component {
  /** @override */
  static properties = { editing: { state: true } };

  /** @type {Loader<{glossary: Term[]}>} */
  knowledge = new Loader(this, () => api.get(underConnection("/knowledge")));
  action = new Action(this);

  constructor() {
    super();
    /** @type {Partial<Term> | undefined} */
    this.editing = undefined;
  }

  /** @param {Partial<Term>} [term] */
  #edit(term) {
    this.editing = term;
    this.focusOn(term ? "form input" : ".heading button");
  }

  /** @param {string} id */
  #forget(id) {
    return api.delete(underConnection(path`/knowledge/glossary/${id}`));
  }

  /** @param {Record<string, string>} fields */
  async #save({ term, meaning, synonyms = "", table, sql }) {
    const saved = await api.post(underConnection("/knowledge/glossary"), {
      term,
      meaning,
      synonyms: commaList(synonyms),
      table: table || null,
      sql: sql || null,
    });
    if (this.editing?.id && this.editing.id !== saved.id) await this.#forget(this.editing.id);
    await this.knowledge.reload();
    this.#edit();
    toast("The term was saved.");
  }

  /** @param {Term} term */
  async #delete(term) {
    if (!(await confirmed(`Delete “${term.term}”?`, "Questions will no longer be read with it.", "Delete"))) return;
    await this.#forget(term.id);
    await this.knowledge.reload();
  }

  /** @param {Partial<Term>} term */
  #form(term) {
    return html`<form class="card padded columns" @submit=${this.action.submit((fields) => this.#save(fields))}>
      ${input("Term", "term", { value: term.term, required: true, placeholder: "big order" })}
      ${input("Meaning", "meaning", { value: term.meaning, required: true, placeholder: "An order over 500" })}
      ${input("Synonyms", "synonyms", { value: term.synonyms?.join(", "), hint: "Optional, parted by commas." })}
      ${input("Table", "table", { value: term.table, hint: "Optional where only one table fits the SQL." })}
      ${input("SQL", "sql", { value: term.sql, code: true, placeholder: "total > 500", hint: "Optional: one expression. The database checks it." })}
      ${formButtons(this.action, "Save term", () => this.#edit())}
    </form>`;
  }

  /** @param {Term} term */
  #row(term) {
    return [
      html`<strong>${term.term}</strong><br /><small>${term.synonyms.join(", ")}</small>`,
      term.meaning,
      term.sql ? html`<code>${term.sql}</code><br /><small>${term.table}</small>` : term.table,
      html`<div class="actions">${iconButton("edit", `Edit ${term.term}`, () => this.#edit(term))}
        ${iconButton(
          "trash",
          `Delete ${term.term}`,
          this.action.click(() => this.#delete(term)),
        )}</div>`,
    ];
  }

  /** @override */
  render() {
    return html`${heading(
      "Glossary",
      "Your team's words, and what they mean in the data.",
      this.editing
        ? nothing
        : html`<button class="primary" @click=${() => this.#edit({})}>${icon("plus")}Add a term</button>`,
    )}
      ${this.editing ? keyed(this.editing, this.#form(this.editing)) : nothing}${this.action.failure()}
      ${this.knowledge.render(({ glossary }) =>
        glossary.length
          ? grid(
              "Terms",
              ["Term", "Meaning", "In the data", ""],
              glossary.map((term) => this.#row(term)),
            )
          : empty("The glossary is empty", "Add a term that newcomers ask about, such as “active customer”."),
      )}`;
  }
}

customElements.define("pq-glossary-page", GlossaryPage);
