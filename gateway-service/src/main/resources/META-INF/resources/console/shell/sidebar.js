import { html, nothing } from "lit";
import { firstAdministrationPage } from "../admin/administration.js";
import { api, path } from "../api/client.js";
import { credential } from "../api/credential.js";
import { Component } from "../ui/component.js";
import { labelled, options, typed } from "../ui/fields.js";
import { icon, iconButton } from "../ui/icons.js";
import { Loader } from "../ui/loader.js";
import { switchTheme } from "./theme.js";
import { workspace } from "./workspace.js";

/** @import { Connection, PastQuery } from "../api/types.js" */

const RECENT_QUERIES = 200;
/** A query reaches the history a moment after its answer. */
const HISTORY_DELAY_MS = 1500;

/** The first question of each recent conversation, the one last used first. */
async function recentConversations() {
  if (!workspace.connection) return [];
  /** @type {{queries: PastQuery[]}} */
  const { queries } = await api.get(path`/queries?connection=${workspace.connection.name}&limit=${RECENT_QUERIES}`);
  return [...new Map(queries.map((query) => [query.session_id, query])).values()];
}

function signOut() {
  credential.forget();
  sessionStorage.clear();
  location.assign("/");
}

class Sidebar extends Component {
  /** @override */
  static properties = { route: {}, connections: {}, canSignOut: {} };

  conversations = new Loader(this, recentConversations);
  #timer = 0;
  #reloadSoon = () => {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.conversations.reload(), HISTORY_DELAY_MS);
  };

  constructor() {
    super();
    this.route = "";
    /** @type {Connection[]} */
    this.connections = [];
    this.canSignOut = false;
  }

  /** @override */
  connectedCallback() {
    super.connectedCallback();
    workspace.addEventListener("history", this.#reloadSoon);
  }

  /** @override */
  disconnectedCallback() {
    super.disconnectedCallback();
    workspace.removeEventListener("history", this.#reloadSoon);
    clearTimeout(this.#timer);
  }

  /** @param {string} name */
  #choose(name) {
    if (this.route.startsWith("#/chat/")) location.hash = "#/";
    workspace.choose(name);
  }

  /** @type {(href: string, content: unknown, isCurrent?: boolean) => unknown} */
  #link = (href, content, isCurrent = href === this.route) =>
    html`<a class="item" href=${href} aria-current=${isCurrent ? "page" : nothing} @click=${() => this.emit("leave")}>${content}</a>`;

  /** @override */
  render() {
    const names = Object.fromEntries(this.connections.map(({ name }) => [name, name]));
    const administration = firstAdministrationPage();
    return html`
      <span class="brand"><img src="/console/icon.svg" alt="" width="26" height="26" />Plainquery</span>
      ${
        workspace.connection
          ? labelled(
              "Database",
              html`<select @change=${(/** @type {Event} */ event) => this.#choose(typed(event))}>${options(names, workspace.connection.name)}</select>`,
            )
          : nothing
      }
      <nav aria-label="Main">
        ${this.#link("#/", html`${icon("plus")}New conversation`, this.route.length <= 2)}
        ${this.#link("#/saved", html`${icon("bookmark")}Saved questions`)}
        ${administration ? this.#link(`#/admin/${administration}`, html`${icon("sliders")}Administration`, this.route.startsWith("#/admin")) : nothing}
      </nav>
      <nav class="conversations" aria-label="Past conversations">
        <span class="eyebrow">Recent</span>
        ${this.conversations.render((queries) =>
          queries.length === 0
            ? html`<p class="muted small">Ask a question, and its conversation will be listed here.</p>`
            : queries.map((query) =>
                this.#link(
                  `#/chat/${query.session_id}`,
                  html`<span class="clipped">${query.question || query.sql_query}</span>`,
                ),
              ),
        )}
      </nav>
      <div class="account">
        <div class="clipped"><strong>${workspace.caller?.name}</strong><br /><small>${workspace.caller?.role}</small></div>
        ${iconButton("theme", "Switch between light and dark", switchTheme)}
        ${this.canSignOut ? iconButton("leave", "Sign out", signOut) : nothing}
      </div>`;
  }
}

customElements.define("pq-sidebar", Sidebar);
