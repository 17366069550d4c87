import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { api } from "../api/client.js";
import { Component } from "../ui/component.js";
import { options, typed } from "../ui/fields.js";
import { grouped } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { Loader } from "../ui/loader.js";
import { empty } from "../ui/notices.js";
import { download } from "../ui/transfer.js";
import { LISTS } from "./lesson-card.js";
import { heading, underConnection } from "./section.js";

/** @import { Lesson } from "../api/types.js" */

const MOST_SHOWN = 50;

class LessonsPage extends Component {
  /** @override */
  static properties = { list: { state: true }, search: { state: true } };

  /** @type {Loader<Record<string, Lesson[]>>} */
  knowledge = new Loader(this, () => api.get(underConnection("/knowledge")));

  constructor() {
    super();
    this.list = "successful_solutions";
    this.search = "";
  }

  /** @param {Record<string, Lesson[]>} knowledge */
  #lessons(knowledge) {
    const search = this.search.trim().toLowerCase();
    const fields = [...(LISTS.get(this.list)?.fields ?? []), "sql_query"];
    const found = (knowledge[this.list] ?? []).filter((lesson) =>
      fields.some((field) =>
        String(lesson[field] ?? "")
          .toLowerCase()
          .includes(search),
      ),
    );
    const lists = Object.fromEntries(
      [...LISTS].map(([list, { name }]) => [list, `${name} (${grouped(knowledge[list]?.length ?? 0)})`]),
    );
    return html`<div class="row filters">
        <select aria-label="Kind of lesson" @change=${(/** @type {Event} */ event) => {
          this.list = typed(event);
        }}>${options(lists, this.list)}</select>
        <input type="search" aria-label="Search the lessons" placeholder="Search" @input=${(
          /** @type {Event} */ event,
        ) => {
          this.search = typed(event);
        }} />
        <button class="trailing" @click=${() => download(new Blob([JSON.stringify(knowledge, null, 2)]), "knowledge.json")}>${icon("download")}Export all</button>
      </div>
      ${found.slice(0, MOST_SHOWN).map((lesson) => keyed(lesson, html`<pq-lesson-card .list=${this.list} .lesson=${lesson} @changed=${() => this.knowledge.reload()}></pq-lesson-card>`))}
      ${found.length > MOST_SHOWN ? html`<p class="muted">These are ${MOST_SHOWN} of ${grouped(found.length)}. Search to reach the others.</p>` : nothing}
      ${found.length ? nothing : empty("No lessons here", search ? "Try other words, or another kind." : "They come from asking, mending and feedback. Mark an answer as right to make one.")}`;
  }

  /** @override */
  render() {
    return html`${heading("Lessons", "What Plainquery has learned about this database.")}${this.knowledge.render((knowledge) => this.#lessons(knowledge))}`;
  }
}

customElements.define("pq-lessons-page", LessonsPage);
