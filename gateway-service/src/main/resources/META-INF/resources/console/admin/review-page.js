import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { api } from "../api/client.js";
import { Action } from "../ui/action.js";
import { Component } from "../ui/component.js";
import { textarea } from "../ui/fields.js";
import { moment } from "../ui/format.js";
import { Loader } from "../ui/loader.js";
import { empty, toast } from "../ui/notices.js";
import { laidOut } from "../ui/sql.js";
import "./lesson-card.js";
import { formButtons, heading, underConnection } from "./section.js";

/** @import { Lesson } from "../api/types.js" */
/** @typedef {{question: string, wrong: number, declined: number, failed: number, last_asked_at: string, sql_query: string | null, comment: string | null}} Troubled */

class ReviewPage extends Component {
  /** @override */
  static properties = { teaching: { state: true } };

  /** @type {Loader<{pending: Lesson[], questions: Troubled[]}>} */
  review = new Loader(this, () => api.get(underConnection("/review")));
  action = new Action(this);

  constructor() {
    super();
    this.teaching = "";
  }

  /** @param {string} question */
  #teach(question) {
    this.teaching = question;
    this.action.error = undefined;
    this.focusOn("textarea");
  }

  /** @param {Record<string, string>} fields */
  async #solve({ sql_query }) {
    await api.post(underConnection("/knowledge/successful_solutions"), { question: this.teaching, sql_query });
    await this.review.reload();
    this.teaching = "";
    toast("The question now has a verified answer.");
  }

  /** @param {Troubled} troubled */
  #question({ question, wrong, declined, failed, last_asked_at, sql_query, comment }) {
    const isOpen = question === this.teaching;
    return html`<article class="card padded stack">
      <div class="row">
        <div class="grow"><h3>${question}</h3><small>Last asked ${moment(last_asked_at)}${comment ? ` · “${comment}”` : ""}</small></div>
        ${Object.entries({ wrong, failed, declined }).map(([outcome, times]) => (times ? html`<span class="badge ${outcome === "wrong" ? "danger" : "warning"}">${times} ${outcome}</span>` : nothing))}
        ${isOpen ? nothing : html`<button @click=${() => this.#teach(question)}>Give the SQL</button>`}
      </div>
      ${
        isOpen
          ? html`<form class="stack" @submit=${this.action.submit((fields) => this.#solve(fields))}>
          ${textarea("The right SQL", "sql_query", { value: laidOut(sql_query ?? ""), code: true, required: true, hint: sql_query ? "This is the SQL that was last tried. Put it right before you save." : "" })}
          ${this.action.failure()}${formButtons(this.action, "Save as verified", () => this.#teach(""))}
        </form>`
          : nothing
      }
    </article>`;
  }

  /** @override */
  render() {
    return this.review.render(
      ({ pending, questions }) => html`
      ${heading("Waiting to be accepted", "Users' feedback holds only for them until you accept it.")}
      ${
        pending.length
          ? pending.map((lesson) =>
              keyed(
                lesson,
                html`<pq-lesson-card .list=${lesson.list} .lesson=${lesson} @changed=${() => this.review.reload()}></pq-lesson-card>`,
              ),
            )
          : empty("Nothing is waiting", "Come back when users have marked or corrected answers.")
      }
      ${heading("Most often wrong or declined", "Give one its SQL, and it is answered from memory from then on.")}
      ${
        questions.length
          ? questions.map((question) => this.#question(question))
          : empty("No question needs attention", "Ask users to mark wrong answers, and those will be listed here.")
      }`,
    );
  }
}

customElements.define("pq-review-page", ReviewPage);
