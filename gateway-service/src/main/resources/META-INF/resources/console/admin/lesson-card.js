import { html, nothing } from "lit";
import { api, path } from "../api/client.js";
import { Action } from "../ui/action.js";
import { Component } from "../ui/component.js";
import { confirmed } from "../ui/confirm.js";
import { asText, inWords } from "../ui/format.js";
import { iconButton } from "../ui/icons.js";
import { toast } from "../ui/notices.js";
import { sqlBlock } from "../ui/sql.js";
import { underConnection } from "./section.js";

/** The lists of lessons. The first of each one's fields is a lesson's title. */
export const LISTS = new Map([
  ["successful_solutions", { name: "Solutions", fields: ["question", "instructions"] }],
  ["failed_attempts", { name: "Failed attempts", fields: ["question", "analysis"] }],
  ["fix_strategies", { name: "Fix strategies", fields: ["error_kind", "strategy", "advice", "worked", "tried"] }],
  ["name_corrections", { name: "Name corrections", fields: ["written", "corrected", "table"] }],
  ["table_relationships", { name: "Words for tables", fields: ["term", "table"] }],
  ["column_mappings", { name: "Words for columns", fields: ["term", "table", "column"] }],
  ["dialect_learnings", { name: "Dialect", fields: ["written", "advice", "question"] }],
]);

/** One lesson, to accept or delete. It emits `changed` after either. */
class LessonCard extends Component {
  list = "";
  lesson = /** @type {import("../api/types.js").Lesson} */ ({});
  action = new Action(this);

  #url() {
    return underConnection(path`/knowledge/${this.list}/${this.lesson.id}`);
  }

  async #accept() {
    await api.post(`${this.#url()}/accept`);
    toast("The lesson is verified.");
    this.emit("changed");
  }

  async #delete() {
    if (!(await confirmed("Delete this lesson?", "It will not be used for any later question.", "Delete"))) return;
    await api.delete(this.#url());
    this.emit("changed");
  }

  /** @override */
  render() {
    const { lesson } = this;
    const [title = "term", ...fields] = LISTS.get(this.list)?.fields ?? [];
    const facts = fields.filter((field) => (lesson[field] ?? "") !== "");
    const isVerified = lesson.standing === "verified";
    return html`<article class="card padded stack">
      <div class="row">
        <h3 class="grow">${lesson[title]}</h3>
        ${lesson.rejected ? html`<span class="badge danger">Marked wrong</span>` : nothing}
        ${lesson.retired ? html`<span class="badge warning">Retired</span>` : nothing}
        <span class="badge ${isVerified ? "accent" : ""}">${inWords(lesson.standing)}${lesson.standing === "claimed" ? ` by ${lesson.owner_name}` : ""}</span>
        ${isVerified ? nothing : html`<button @click=${this.action.click(() => this.#accept())}>Accept</button>`}
        ${iconButton(
          "trash",
          "Delete this lesson",
          this.action.click(() => this.#delete()),
        )}
      </div>
      ${lesson.sql_query ? sqlBlock(String(lesson.sql_query)) : nothing}
      ${facts.length ? html`<dl class="facts">${facts.map((field) => html`<dt>${inWords(field)}</dt><dd>${asText(lesson[field])}</dd>`)}</dl>` : nothing}
      ${this.action.failure()}
    </article>`;
  }
}

customElements.define("pq-lesson-card", LessonCard);
