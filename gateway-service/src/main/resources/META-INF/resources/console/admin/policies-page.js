import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { api, path } from "../api/client.js";
import { workspace } from "../shell/workspace.js";
import { Action } from "../ui/action.js";
import { Component } from "../ui/component.js";
import { confirmed } from "../ui/confirm.js";
import { grid } from "../ui/grid.js";
import { icon, iconButton } from "../ui/icons.js";
import { Loader } from "../ui/loader.js";
import { empty } from "../ui/notices.js";
import "./policy-editor.js";
import "./policy-preview.js";
import { heading, underConnection } from "./section.js";

/** @import { Policy } from "../api/types.js" */

class PoliciesPage extends Component {
  /** @override */
  static properties = { editing: { state: true }, previewed: { state: true } };

  /** @type {Loader<{policies: Policy[]}>} */
  policies = new Loader(this, () => api.get(underConnection("/policies")));
  action = new Action(this);

  constructor() {
    super();
    /** @type {Policy | undefined} */
    this.editing = undefined;
    this.previewed = "";
  }

  /** @type {(editing: Policy | undefined, previewed?: string) => void} */
  #show = (editing, previewed = "") => {
    this.editing = editing;
    this.previewed = previewed;
  };

  /** @param {CustomEvent<string>} event */
  async #saved(event) {
    await this.policies.reload();
    this.#show(undefined, event.detail);
  }

  /** @param {string} role */
  async #delete(role) {
    if (!(await confirmed(`Delete the policy of ${role}?`, "The role will no longer see this database.", "Delete")))
      return;
    await api.delete(underConnection(path`/policies/${role}`));
    this.#show(undefined);
    await this.policies.reload();
  }

  /** @param {Policy} policy */
  #row(policy) {
    const { role, curates, tables } = policy;
    return [
      html`<strong>${role}</strong> ${curates ? html`<span class="badge accent">Curates</span>` : nothing}`,
      html`<span class="clamped">${Object.keys(tables).join(", ")}</span>`,
      html`<div class="actions">
        <button class="quiet" aria-label="Preview ${role}" @click=${() => this.#show(undefined, role)}>Preview</button>
        ${iconButton("edit", `Edit ${role}`, () => this.#show(policy))}
        ${iconButton(
          "trash",
          `Delete ${role}`,
          this.action.click(() => this.#delete(role)),
        )}
      </div>`,
    ];
  }

  /** @override */
  render() {
    const add = () => this.#show({ role: "", curates: false, tables: {} });
    return html`${heading(
      "Policies",
      `What each role may see of ${workspace.connection?.name}. To a role without a policy, it does not exist.`,
      this.editing ? nothing : html`<button class="primary" @click=${add}>${icon("plus")}Write a policy</button>`,
    )}
      ${
        this.editing
          ? keyed(
              this.editing,
              html`<pq-policy-editor .policy=${this.editing}
          .takenRoles=${this.policies.value?.policies.map(({ role }) => role) ?? []} @saved=${this.#saved} @cancelled=${() => this.#show(undefined)}></pq-policy-editor>`,
            )
          : nothing
      }
      ${this.action.failure()}
      ${this.policies.render(({ policies }) =>
        policies.length
          ? grid(
              "Roles",
              ["Role", "Tables", ""],
              policies.map((policy) => this.#row(policy)),
            )
          : empty("Only administrators see this database", "Write a policy to open it to a role."),
      )}
      ${this.previewed ? keyed(this.previewed, html`<pq-policy-preview .previewed=${this.previewed}></pq-policy-preview>`) : nothing}`;
  }
}

customElements.define("pq-policies-page", PoliciesPage);
