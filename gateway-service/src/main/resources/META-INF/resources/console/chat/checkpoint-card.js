import { html, nothing } from "lit";
import { api, path } from "../api/client.js";
import { Action } from "../ui/action.js";
import { Component } from "../ui/component.js";
import { input, textarea } from "../ui/fields.js";
import { laidOut, sqlBlock } from "../ui/sql.js";

const TITLES = {
  plan: "Review the plan",
  sql: "Review the SQL",
  cost: "This query may be expensive",
  error: "One attempt is left",
};

/** A paused query, and the ways to go on. */
class CheckpointCard extends Component {
  /** @override */
  static properties = { revising: { state: true } };

  queryId = "";
  /** @type {import("../api/types.js").Checkpoint} */
  checkpoint = { id: "", kind: "sql", message: "", sql_query: null, pending: true };
  action = new Action(this);

  constructor() {
    super();
    /** @type {"feedback" | "sql_query" | undefined} */
    this.revising = undefined;
  }

  /** @param {Record<string, string>} decision */
  async #decide(decision) {
    await api.post(path`/queries/${this.queryId}/decision`, { ...decision, checkpoint_id: this.checkpoint.id });
    this.emit("decided", this.checkpoint.id);
  }

  /** @param {"feedback" | "sql_query"} [revising] */
  #revise(revising) {
    this.revising = revising;
    this.focusOn("input, textarea, .primary");
  }

  #revision() {
    return html`<form class="stack" @submit=${this.action.submit((fields) => this.#decide({ action: "revise", ...fields }))}>
      ${
        this.revising === "feedback"
          ? input("What should change?", "feedback", { required: true })
          : textarea("SQL to run instead", "sql_query", {
              value: laidOut(this.checkpoint.sql_query ?? ""),
              code: true,
              required: true,
            })
      }
      <div class="row"><button class="primary">Go on</button><button type="button" class="quiet" @click=${() => this.#revise()}>Back</button></div>
    </form>`;
  }

  /** @override */
  render() {
    const { kind, message, sql_query } = this.checkpoint;
    return html`<section class="card padded stack checkpoint">
      <h3>${TITLES[kind]}</h3>
      <p class="lines">${message}</p>
      ${sql_query && this.revising !== "sql_query" ? sqlBlock(sql_query) : nothing}
      ${
        this.revising
          ? this.#revision()
          : html`<div class="row">
          <button class="primary" @click=${this.action.click(() => this.#decide({ action: "approve" }))}>Approve</button>
          <button @click=${() => this.#revise("feedback")}>Say what to change</button>
          <button @click=${() => this.#revise("sql_query")}>${sql_query ? "Edit the SQL" : "Write the SQL"}</button>
          <button class="quiet" @click=${this.action.click(() => this.#decide({ action: "reject" }))}>Reject</button>
        </div>`
      }
      ${this.action.failure()}
    </section>`;
  }
}

customElements.define("pq-checkpoint-card", CheckpointCard);
