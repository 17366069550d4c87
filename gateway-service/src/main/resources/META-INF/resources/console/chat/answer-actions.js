import { html, nothing } from "lit";
import { api, path } from "../api/client.js";
import { Action } from "../ui/action.js";
import { Component } from "../ui/component.js";
import { input, textarea } from "../ui/fields.js";
import { icon } from "../ui/icons.js";
import { toast } from "../ui/notices.js";
import { laidOut } from "../ui/sql.js";
import { copyLink } from "./saved-page.js";

/** Feedback on an answer, and saving it. */
class AnswerActions extends Component {
  /** @override */
  static properties = { verdict: {}, form: { state: true }, savedId: { state: true } };

  answer = { query_id: "", connection: "", question: "", sql_query: "" };
  action = new Action(this);

  constructor() {
    super();
    /** @type {boolean | undefined} */
    this.verdict = undefined;
    /** @type {"correct" | "save" | undefined} */
    this.form = undefined;
    this.savedId = "";
  }

  /** @param {{correct: boolean, sql_query?: string, comment?: string}} feedback */
  async #judge(feedback) {
    const { remembered, scope } = await api.post(path`/queries/${this.answer.query_id}/feedback`, feedback);
    this.verdict = feedback.correct;
    this.form = undefined;
    const reach =
      scope === "shared"
        ? "It holds from the next question on."
        : "It holds for you now, and for others once a curator accepts it.";
    toast(`Thank you. ${remembered ? reach : "Your feedback was recorded."}`);
  }

  /** @param {Record<string, string>} fields */
  async #correct({ sql = "", comment }) {
    const changed = sql.trim() !== laidOut(this.answer.sql_query).trim();
    await this.#judge({ correct: false, sql_query: changed ? sql : undefined, comment: comment || undefined });
    if (changed) this.emit("ask", { question: this.answer.question || undefined, sql_query: sql });
  }

  /** @param {Record<string, string>} fields */
  async #save({ question }) {
    const { connection, sql_query } = this.answer;
    this.savedId = (await api.post("/saved-questions", { connection, question, sql_query })).id;
    this.form = undefined;
    toast("It is now under Saved questions.");
    this.focusOn(".trailing");
  }

  /** @param {"correct" | "save"} form */
  #toggle(form) {
    this.form = this.form === form ? undefined : form;
    this.focusOn("form :is(input, textarea)");
  }

  #form() {
    if (this.form === "correct") {
      return html`<form class="card padded stack" @submit=${this.action.submit((fields) => this.#correct(fields))}>
        ${input("What is wrong?", "comment", { placeholder: "Refunds should be left out" })}
        ${textarea("The right SQL", "sql", { value: laidOut(this.answer.sql_query), code: true, required: true, hint: "If you change it, it is run now and used for this question from now on." })}
        <div><button class="primary" aria-busy=${this.action.busy}>Send correction</button></div>
      </form>`;
    }
    return this.form === "save"
      ? html`<form class="card padded stack" @submit=${this.action.submit((fields) => this.#save(fields))}>
        ${input("Title", "question", { value: this.answer.question, required: true, hint: "Its SQL is saved, not its rows. Whoever opens the link runs it under their own policy." })}
        <div><button class="primary" aria-busy=${this.action.busy}>Save question</button></div>
      </form>`
      : nothing;
  }

  /** @override */
  render() {
    return html`<div class="row tight">
        <button class="quiet" aria-pressed=${this.verdict === true} @click=${this.action.click(() => this.#judge({ correct: true }))}>${icon("check")}Right</button>
        <button class="quiet" aria-pressed=${this.verdict === false} @click=${this.action.click(() => this.#judge({ correct: false }))}>${icon("close")}Wrong</button>
        <button class="quiet" aria-expanded=${this.form === "correct"} @click=${() => this.#toggle("correct")}>${icon("edit")}Correct it</button>
        ${
          this.savedId
            ? html`<button class="quiet trailing" @click=${() => copyLink(this.savedId)}>${icon("link")}Copy link</button>`
            : html`<button class="quiet trailing" aria-expanded=${this.form === "save"} @click=${() => this.#toggle("save")}>${icon("bookmark")}Save</button>`
        }
      </div>
      ${this.#form()}${this.action.failure()}`;
  }
}

customElements.define("pq-answer-actions", AnswerActions);
