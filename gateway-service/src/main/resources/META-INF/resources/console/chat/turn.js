import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { api, path, Refusal } from "../api/client.js";
import { queryEvents } from "../api/stream.js";
import { workspace } from "../shell/workspace.js";
import { Action } from "../ui/action.js";
import { Component } from "../ui/component.js";
import { icon } from "../ui/icons.js";
import { failure, waiting } from "../ui/notices.js";
import { sqlBlock } from "../ui/sql.js";
import { answerView, askAgain } from "./answer.js";
import "./checkpoint-card.js";

/** @import { Answer, Asked, Checkpoint, Step } from "../api/types.js" */

/** One question, followed from its first step to its answer. */
class Turn extends Component {
  /** @type {Asked} */
  asked = { query_id: "", connection: "", question: "", sql_query: null };
  /** @type {Step[]} */
  steps = [];
  /** @type {Checkpoint | undefined} */
  checkpoint;
  /** @type {Answer | undefined} */
  answer;
  /** @type {Refusal | undefined} */
  refusal;
  dropped = false;
  cancelling = new Action(this);
  #leaving = new AbortController();

  /** @override */
  connectedCallback() {
    super.connectedCallback();
    this.#leaving = new AbortController();
    if (!this.answer) this.#follow();
  }

  /** @override */
  disconnectedCallback() {
    super.disconnectedCallback();
    this.#leaving.abort();
  }

  async #follow() {
    this.steps = [];
    try {
      for await (const event of queryEvents(this.asked.query_id, this.#leaving.signal)) {
        this.dropped = event.type === "dropped";
        if (event.type === "progress") {
          this.steps.push(event.data);
          this.checkpoint = undefined;
        } else if (event.type === "checkpoint") {
          this.checkpoint = event.data.pending ? event.data : undefined;
        } else if (event.type === "answer") {
          this.answer = event.data;
          workspace.historyChanged();
        }
        this.requestUpdate();
      }
    } catch (error) {
      this.refusal = Refusal.of(error);
      this.requestUpdate();
    }
  }

  /** @param {CustomEvent<string>} event the next checkpoint may have come before the decision's own reply */
  #decided(event) {
    if (this.checkpoint?.id === event.detail) this.checkpoint = undefined;
    this.requestUpdate();
  }

  #progress() {
    const current = this.dropped
      ? "The connection dropped. Reconnecting…"
      : (this.steps.at(-1)?.message ?? "Starting…");
    const done = this.steps.slice(0, -1);
    return html`<ol class="steps">${done.map((step) => html`<li>${icon("check")}${step.message}</li>`)}</ol>
      ${
        this.checkpoint
          ? keyed(
              this.checkpoint.id,
              html`<pq-checkpoint-card .queryId=${this.asked.query_id} .checkpoint=${this.checkpoint} @decided=${this.#decided}></pq-checkpoint-card>`,
            )
          : html`<div class="row">${waiting(current)}
            <button class="quiet" @click=${this.cancelling.click(() => api.delete(path`/queries/${this.asked.query_id}`))}>Cancel</button>
          </div>`
      }
      ${this.cancelling.failure()}`;
  }

  #body() {
    if (this.answer) return answerView(this, this.asked, this.answer, this.steps);
    if (!this.refusal) return this.#progress();
    if (this.refusal.status !== 404) return failure(this.refusal, askAgain(this, this.asked));
    return html`<div class="row"><p class="muted">This answer is no longer kept.</p>${askAgain(this, this.asked)}</div>
      ${this.asked.sql_query ? sqlBlock(this.asked.sql_query) : nothing}`;
  }

  #announcement() {
    return this.answer ? (this.answer.response ?? "") : (this.checkpoint?.message ?? "");
  }

  /** @override */
  render() {
    return html`<article class="stack">
      <h2 class="question">${this.asked.question || "Your SQL"}</h2>
      ${this.#body()}
      <span class="unseen" role="status">${this.#announcement()}</span>
    </article>`;
  }
}

customElements.define("pq-turn", Turn);
