import { html } from "lit";
import { api, path } from "../api/client.js";
import { Action } from "../ui/action.js";
import { Component } from "../ui/component.js";
import { confirmed } from "../ui/confirm.js";
import { grid } from "../ui/grid.js";
import { iconButton } from "../ui/icons.js";
import { Loader } from "../ui/loader.js";
import { empty } from "../ui/notices.js";
import { copy } from "../ui/transfer.js";
import { ask } from "./asking.js";

/** @import { SavedQuestion } from "../api/types.js" */

/** @param {string} savedId */
export const copyLink = (savedId) => copy(`${location.origin}/#/saved/${savedId}`, "The link");

/** Lists the user's saved questions or, given an id, runs that one in a new conversation. */
class SavedPage extends Component {
  savedId = "";
  saved = new Loader(this, () => this.#load());
  action = new Action(this);

  /** @returns {Promise<SavedQuestion[] | undefined>} */
  async #load() {
    if (!this.savedId) return (await api.get("/saved-questions")).saved_questions;
    const { connection, question, sql_query } = await api.get(path`/saved-questions/${this.savedId}`);
    location.replace(`#/chat/${await ask({ connection, question, sql_query, repair: false })}`);
    return undefined;
  }

  /** @param {SavedQuestion} saved */
  async #delete(saved) {
    if (!(await confirmed("Delete this saved question?", "Links to it will stop working.", "Delete"))) return;
    await api.delete(path`/saved-questions/${saved.id}`);
    await this.saved.reload();
  }

  /** @override */
  render() {
    return html`<div class="page stack">
      <div><h1>Saved questions</h1><p class="muted">Each runs afresh, under the policy of whoever opens it.</p></div>
      ${this.action.failure()}
      ${this.saved.render((questions = []) =>
        questions.length === 0
          ? empty("Nothing is saved yet", "Choose Save under an answer to keep it here and share it by link.")
          : grid(
              "Saved questions",
              ["Question", "Database", ""],
              questions.map((saved) => [
                html`<a href="#/saved/${saved.id}">${saved.question}</a>`,
                saved.connection,
                html`<div class="actions">${iconButton("link", `Copy the link to ${saved.question}`, () => copyLink(saved.id))}
              ${iconButton(
                "trash",
                `Delete ${saved.question}`,
                this.action.click(() => this.#delete(saved)),
              )}</div>`,
              ]),
            ),
      )}
    </div>`;
  }
}

customElements.define("pq-saved-page", SavedPage);
