import { html, nothing } from "lit";
import { Component } from "../ui/component.js";
import { textarea } from "../ui/fields.js";
import { duration } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { laidOut, sqlBlock } from "../ui/sql.js";

/** @import { Answer, Attempt, Step } from "../api/types.js" */

const WRITERS = {
  model: "Written by the model",
  rules: "Written by rules",
  memory: "From memory",
  user: "Given as SQL",
};

/** @param {Attempt} attempt */
function attemptView(attempt) {
  return html`
    ${attempt.mended_by === "model" ? html`<li>The model mended the query. ${attempt.diagnosis}</li>` : nothing}
    ${attempt.fixes.map((fix) => html`<li><code>${fix.written}</code> was changed to <code>${fix.corrected}</code>.</li>`)}
    ${attempt.error ? html`<li>This attempt failed: ${attempt.error.message}${sqlBlock(attempt.sql_query)}</li>` : nothing}`;
}

/** How a question was read, who wrote its SQL and what was mended, with the SQL to copy, edit and run again. */
class Provenance extends Component {
  /** @override */
  static properties = { editing: { state: true } };

  /** @type {Answer | undefined} */
  answer;
  /** @type {Step[]} */
  steps = [];

  constructor() {
    super();
    this.editing = false;
  }

  /** @param {boolean} editing */
  #edit(editing) {
    this.editing = editing;
    this.focusOn(editing ? "textarea" : ".edit");
  }

  /** @param {SubmitEvent} event */
  #rerun(event) {
    event.preventDefault();
    const sql_query = new FormData(/** @type {HTMLFormElement} */ (event.target)).get("sql");
    this.emit("ask", { sql_query });
    this.editing = false;
  }

  /** @param {string} sql */
  #sql(sql) {
    return this.editing
      ? html`<form class="stack" @submit=${this.#rerun}>
          ${textarea("SQL to run", "sql", { value: laidOut(sql), code: true, required: true })}
          <div class="row"><button class="primary">Run</button><button type="button" class="quiet" @click=${() => this.#edit(false)}>Discard</button></div>
        </form>`
      : html`${sqlBlock(sql)}<div><button class="edit" @click=${() => this.#edit(true)}>${icon("edit")}Edit and run</button></div>`;
  }

  /** @override */
  render() {
    if (!this.answer) return nothing;
    const { explanation, written_by, verified, attempts, tables_used, usage, status } = this.answer;
    const sql = this.answer.sql_query ?? attempts.at(-1)?.sql_query ?? "";
    const troubled = attempts.filter((attempt) => attempt.error || attempt.mended_by);
    return html`
      ${explanation && written_by !== "user" ? html`<p class="reading"><strong>Read as</strong> ${explanation}</p>` : nothing}
      <details class="card">
        <summary>
          <strong>SQL</strong>
          ${written_by ? html`<span class="badge">${WRITERS[written_by]}</span>` : nothing}
          ${verified ? html`<span class="badge accent">Verified</span>` : nothing}
          ${troubled.length && status === "success" ? html`<span class="badge warning">Mended</span>` : nothing}
          <small class="trailing">${duration(usage.elapsed_ms)}</small>
        </summary>
        <div class="stack">
          ${this.#sql(sql)}
          <dl class="facts">
            ${troubled.length ? html`<dt>Mending</dt><dd><ul>${troubled.map(attemptView)}</ul></dd>` : nothing}
            ${tables_used.length ? html`<dt>Tables</dt><dd>${tables_used.join(", ")}</dd>` : nothing}
            ${this.steps.length ? html`<dt>Steps</dt><dd><ol>${this.steps.map((step) => html`<li>${step.message}</li>`)}</ol></dd>` : nothing}
          </dl>
        </div>
      </details>`;
  }
}

customElements.define("pq-provenance", Provenance);
