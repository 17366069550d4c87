import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { api, path } from "../api/client.js";
import { workspace } from "../shell/workspace.js";
import { Action } from "../ui/action.js";
import { Component } from "../ui/component.js";
import { icon } from "../ui/icons.js";
import { Loader } from "../ui/loader.js";
import { empty } from "../ui/notices.js";
import { askOptions, askOptionsMenu } from "./ask-options.js";
import { ask, askedInThisTab } from "./asking.js";
import "./turn.js";
import "./welcome.js";

/** @import { Asked } from "../api/types.js" */

const MOST_TURNS = 100;

/** A conversation, or the welcome before one, over the box for the next question. */
class ChatPage extends Component {
  session = "";
  past = new Loader(this, () => this.#readPast());
  asking = new Action(this);
  /** Keeps the newest turn in sight while the turns grow, until the reader takes over. */
  #follower = new ResizeObserver(() => this.querySelector("pq-turn:last-of-type")?.scrollIntoView());

  /** @returns {Promise<Asked[]>} */
  async #readPast() {
    if (!this.session) return [];
    const { queries } = await api.get(path`/queries?session_id=${this.session}&limit=${MOST_TURNS}`);
    const connection = (askedInThisTab(this.session).at(-1) ?? queries[0])?.connection;
    if (connection) workspace.choose(connection);
    return queries.reverse();
  }

  #turns() {
    const past = this.past.value ?? [];
    return [
      ...past,
      ...askedInThisTab(this.session).filter((own) => !past.some((turn) => turn.query_id === own.query_id)),
    ];
  }

  /** @param {import("./asking.js").Question} question */
  async #ask(question) {
    const where = {
      session_id: this.session || undefined,
      connection: this.#turns().at(-1)?.connection ?? workspace.connection?.name,
    };
    location.hash = `#/chat/${await ask({ ...askOptions(), ...where, ...question })}`;
    this.#follow();
  }

  #follow() {
    const turns = this.querySelector(".turns");
    if (turns) this.#follower.observe(turns);
  }

  /** @override */
  firstUpdated() {
    for (const type of ["wheel", "pointerdown", "keydown"]) {
      this.addEventListener(type, () => this.#follower.disconnect(), { passive: true });
    }
    this.#follow();
    // On a phone the keyboard would cover the answer.
    if (matchMedia("(pointer: fine)").matches) this.focusOn(".composer textarea");
  }

  /** @param {KeyboardEvent} event */
  #sendOnEnter(event) {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    this.querySelector(/** @type {"form"} */ (".composer"))?.requestSubmit();
  }

  #conversation() {
    const turns = this.#turns();
    return html`<h1 class="unseen">Conversation</h1>
      ${this.past.error || turns.length === 0 ? this.past.render(() => empty("This conversation is empty", "Ask a question below to begin it.")) : nothing}
      <div class="turns">${repeat(
        turns,
        (turn) => turn.query_id,
        (turn) => html`<pq-turn .asked=${turn}></pq-turn>`,
      )}</div>`;
  }

  /** @override */
  render() {
    if (!workspace.connection) {
      return html`<div class="page"><h1 class="unseen">Plainquery</h1>${
        workspace.caller?.administrator
          ? empty("No database is connected", html`<a href="#/admin/connections">Connect one</a> to start asking.`)
          : empty("No database is open to you", "Ask an administrator to give your role a policy.")
      }</div>`;
    }
    const send = this.asking.submit(async ({ question = "" }, form) => {
      if (!question.trim()) return;
      await this.#ask({ question: question.trim() });
      /** @type {HTMLTextAreaElement} */ (form.elements.namedItem("question")).value = "";
    });
    return html`<div class="thread" @ask=${(/** @type {CustomEvent} */ event) => this.asking.run(() => this.#ask(event.detail))}>
        ${this.session ? this.#conversation() : html`<pq-welcome .connection=${workspace.connection}></pq-welcome>`}
      </div>
      <div class="dock">
        ${this.asking.failure()}
        <form class="composer" @submit=${send}>
          <textarea name="question" aria-label="Your question" rows="1" @keydown=${this.#sendOnEnter}
            placeholder=${this.session ? "Ask a follow-up" : "Ask a question"}></textarea>
          ${askOptionsMenu(() => this.requestUpdate())}
          <button class="primary square" aria-label="Ask" aria-busy=${this.asking.busy}>${icon("send")}</button>
        </form>
      </div>`;
  }
}

customElements.define("pq-chat-page", ChatPage);
