import { html, nothing } from "lit";
import { api, path } from "../api/client.js";
import { workspace } from "../shell/workspace.js";
import { Action } from "../ui/action.js";
import { Component } from "../ui/component.js";
import { confirmed } from "../ui/confirm.js";
import { counted } from "../ui/format.js";
import { grid } from "../ui/grid.js";
import { icon, iconButton } from "../ui/icons.js";
import { Loader } from "../ui/loader.js";
import { empty, failure, toast, warning } from "../ui/notices.js";
import { sqlBlock } from "../ui/sql.js";
import { catalogOutcome, catalogPicker } from "./catalog-file.js";
import { connectFields, connectForm } from "./connect-form.js";
import { formButtons, heading } from "./section.js";

/** @import { Connection, Described, Failure } from "../api/types.js" */
/** @typedef {{connection: string, database_info: {table_count: number}, warnings: Failure[], read_only_login: string[] | null, catalog_file: Described | null}} Connected */

/** @param {{configured: boolean, reachable: boolean, name: string | null, error: Failure | null}} model */
function modelStatus({ configured, reachable, name, error }) {
  if (configured && !reachable)
    return failure({ message: `${name} is set, but does not answer. ${error?.message ?? ""}`, hint: error?.hint });
  return html`<div class="card padded row">
    ${
      configured
        ? html`<span class="badge accent">Answering</span><strong>${name}</strong>`
        : html`<span class="badge">Not set</span>
          <p class="grow">Rules answer common questions. For the rest, set <code>PLAINQUERY_MODEL_URL</code> and <code>PLAINQUERY_MODEL_NAME</code>, then restart.</p>`
    }
  </div>`;
}

/** @param {Connected} connected */
function outcome({ connection, database_info, warnings, read_only_login, catalog_file }) {
  return html`<div class="card padded stack" role="status">
    <p><strong>${connection}</strong> is connected, with ${counted(database_info.table_count, "table")}. <a href="#/">Ask it a question</a></p>
    ${catalogOutcome(catalog_file)}
    ${warnings.map(({ message }) => warning(message))}
    ${read_only_login?.length ? sqlBlock(`${read_only_login.join("\n")}\n`) : nothing}
  </div>`;
}

class ConnectionsPage extends Component {
  /** @override */
  static properties = { adding: { state: true } };

  model = new Loader(this, () => api.get("/model"));
  connecting = new Action(this);
  action = new Action(this);
  /** @type {Connected | undefined} */
  connected;

  constructor() {
    super();
    this.adding = false;
  }

  /** @param {boolean} adding */
  #add(adding) {
    this.adding = adding;
    this.connected = undefined;
    this.focusOn(adding ? "form select" : ".heading button");
  }

  /** @param {HTMLFormElement} form */
  async #connect(form) {
    /** @type {Connected} */
    const connected = await api.post("/database/connect", connectForm(form));
    await workspace.load();
    workspace.choose(connected.connection);
    this.connected = connected;
    this.adding = false;
  }

  /** @param {Connection} connection */
  async #refresh({ name }) {
    await api.post(path`/connections/${name}/refresh`);
    await workspace.load();
    toast(`The structure of ${name} was read again.`);
  }

  /** @param {Connection} connection */
  async #remove({ name }) {
    if (
      !(await confirmed(
        `Remove ${name}?`,
        "Its lessons, descriptions and policies go with it. The database itself is not touched.",
        "Remove",
      ))
    )
      return;
    await api.delete(path`/connections/${name}`);
    this.connected = undefined;
    await workspace.load();
  }

  /** @param {Connection} connection */
  #row(connection) {
    return [
      html`<strong>${connection.name}</strong>`,
      html`${connection.db_name} at ${connection.db_host}<br /><small>${connection.db_type}, as ${connection.db_user}</small>`,
      connection.table_count,
      html`<span class="badge ${connection.can_write ? "warning" : "accent"}">${connection.can_write ? "Could write" : "Read-only"}</span>`,
      html`<div class="actions">
        <button class="quiet" aria-label="Refresh ${connection.name}" @click=${this.action.click(() => this.#refresh(connection))}>Refresh</button>
        ${iconButton(
          "trash",
          `Remove ${connection.name}`,
          this.action.click(() => this.#remove(connection)),
        )}
      </div>`,
    ];
  }

  /** @override */
  render() {
    const { connections } = workspace;
    return html`
      ${heading(
        "Connections",
        "The databases that can be asked. Plainquery only ever reads them.",
        this.adding
          ? nothing
          : html`<button class="primary" @click=${() => this.#add(true)}>${icon("plus")}Connect a database</button>`,
      )}
      ${
        this.adding
          ? html`<form class="card padded columns" @submit=${this.connecting.submit((_, form) => this.#connect(form))}>
          ${connectFields()}${catalogPicker()}${this.connecting.failure()}${formButtons(this.connecting, "Connect", () => this.#add(false))}
        </form>`
          : nothing
      }
      ${this.connected ? outcome(this.connected) : nothing}
      ${this.action.failure()}
      ${
        connections.length
          ? grid(
              "Connected databases",
              ["Name", "Database", "Tables", "Login", ""],
              connections.map((connection) => this.#row(connection)),
            )
          : empty("No database is connected", "Connect one, best with a login that can only read.")
      }
      ${heading("Model", "It writes the SQL for questions that rules and memory cannot answer.", html`<button @click=${() => this.model.reload()}>Check again</button>`)}
      ${this.model.render(modelStatus)}`;
  }
}

customElements.define("pq-connections-page", ConnectionsPage);
