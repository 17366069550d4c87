import { html, nothing } from "lit";
import { api, path } from "../api/client.js";
import { Action } from "../ui/action.js";
import { Component } from "../ui/component.js";
import { confirmed } from "../ui/confirm.js";
import { checkbox, commaList, input, jsonObject } from "../ui/fields.js";
import { moment } from "../ui/format.js";
import { grid } from "../ui/grid.js";
import { icon } from "../ui/icons.js";
import { Loader } from "../ui/loader.js";
import { empty } from "../ui/notices.js";
import { copy } from "../ui/transfer.js";
import { formButtons, heading } from "./section.js";

/** @import { Key } from "../api/types.js" */

/** @param {Key} created */
function secret({ name, key = "" }) {
  return html`<div class="card padded stack" role="status">
    <p>Copy the key of <strong>${name}</strong> now. It will not be shown again.</p>
    <div class="row"><code class="grow secret">${key}</code><button @click=${() => copy(key, "The key")}>${icon("copy")}Copy</button></div>
  </div>`;
}

class KeysPage extends Component {
  /** @override */
  static properties = { adding: { state: true } };

  /** @type {Loader<{keys: Key[]}>} */
  keys = new Loader(this, () => api.get("/keys"));
  action = new Action(this);
  /** @type {Key | undefined} */
  created;

  constructor() {
    super();
    this.adding = false;
  }

  /** @param {boolean} adding */
  #add(adding) {
    this.adding = adding;
    this.focusOn(adding ? "form input" : ".heading button");
  }

  /** @param {Record<string, string>} fields */
  async #create({ name, role = "", delegate, attributes = "" }) {
    const rights = delegate ? { acts_as: commaList(role) } : { role: role.trim() };
    this.created = await api.post("/keys", { name, ...rights, attributes: jsonObject("Attributes", attributes) });
    this.#add(false);
    await this.keys.reload();
  }

  /** @param {Key} key */
  async #revoke(key) {
    if (!(await confirmed(`Revoke ${key.name}?`, "Whoever uses this key is signed out at once.", "Revoke"))) return;
    await api.delete(path`/keys/${key.id}`);
    this.created = undefined;
    await this.keys.reload();
  }

  /** @param {Key} key */
  #row(key) {
    return [
      html`<strong>${key.name}</strong>`,
      key.role ?? `Acts as ${key.acts_as.join(", ")}`,
      Object.keys(key.attributes).length ? html`<code class="clamped">${JSON.stringify(key.attributes)}</code>` : "",
      moment(key.created_at),
      html`<div class="actions"><button class="quiet" aria-label="Revoke ${key.name}" @click=${this.action.click(() => this.#revoke(key))}>Revoke</button></div>`,
    ];
  }

  /** @override */
  render() {
    return html`${heading(
      "Keys",
      "A key signs a person or a program in, with one role.",
      this.adding
        ? nothing
        : html`<button class="primary" @click=${() => this.#add(true)}>${icon("plus")}Create a key</button>`,
    )}
      ${
        this.adding
          ? html`<form class="card padded columns" @submit=${this.action.submit((fields) => this.#create(fields))}>
          ${input("Name", "name", { required: true, hint: "The audit trail shows it." })}
          ${input("Role", "role", { required: true, hint: "A role that has a policy, or admin. A delegate may have several, parted by commas." })}
          ${input("Attributes", "attributes", { code: true, placeholder: '{"tenant": 7}', hint: "Optional: JSON, for the row filters of the role's policy." })}
          <div class="whole">${checkbox("A delegate, which only asks on behalf of its own users", "delegate")}</div>
          ${formButtons(this.action, "Create key", () => this.#add(false))}
        </form>`
          : nothing
      }
      ${this.action.failure()}${this.created ? secret(this.created) : nothing}
      ${this.keys.render(({ keys }) =>
        keys.length
          ? grid(
              "Existing keys",
              ["Name", "Role", "Attributes", "Created", ""],
              keys.map((key) => this.#row(key)),
            )
          : empty("No keys yet", "Write a policy for a role, then create a key with that role."),
      )}`;
  }
}

customElements.define("pq-keys-page", KeysPage);
