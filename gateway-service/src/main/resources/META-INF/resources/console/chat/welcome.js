import { html } from "lit";
import { api, path } from "../api/client.js";
import { Component } from "../ui/component.js";
import { counted } from "../ui/format.js";
import { Loader } from "../ui/loader.js";

class Welcome extends Component {
  connection = { name: "", table_count: 0 };
  /** @type {Loader<{suggestions: string[]}>} */
  suggested = new Loader(this, () => api.get(path`/connections/${this.connection.name}/suggestions`));

  /** @override */
  render() {
    return html`<h1>What would you like to know?</h1>
      <p class="muted">Ask about the ${counted(this.connection.table_count, "table")} in <strong>${this.connection.name}</strong>.
        Every answer shows its SQL, and your data is only ever read.</p>
      ${this.suggested.render(
        ({ suggestions }) => html`<div class="suggestions" role="group" aria-label="Suggested questions">
          ${suggestions.map((question) => html`<button @click=${() => this.emit("ask", { question })}>${question}</button>`)}
        </div>`,
      )}`;
  }
}

customElements.define("pq-welcome", Welcome);
