import { html } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { administration } from "../admin/administration.js";
import { api, Refusal } from "../api/client.js";
import { credential } from "../api/credential.js";
import { keepsDigits } from "../api/exact.js";
import { returnFromIssuer } from "../api/oidc.js";
import "../chat/chat-page.js";
import "../chat/saved-page.js";
import { Component } from "../ui/component.js";
import { iconButton } from "../ui/icons.js";
import { Loader } from "../ui/loader.js";
import "./sidebar.js";
import "./sign-in-page.js";
import { workspace } from "./workspace.js";

/** Signs the user in, then shows the sidebar and the page that the address names. */
class App extends Component {
  /** @override */
  static properties = { menuOpen: { state: true }, refusal: { state: true } };

  ways = new Loader(this, () => this.#start());

  constructor() {
    super();
    this.menuOpen = false;
    /** @type {Refusal | undefined} */
    this.refusal = undefined;
    workspace.addEventListener("change", () => this.requestUpdate());
    addEventListener("hashchange", () => {
      this.menuOpen = false;
      this.querySelector("main")?.scrollTo({ top: 0 });
      this.requestUpdate();
    });
    addEventListener("unauthenticated", (event) => this.#turnAway(/** @type {CustomEvent} */ (event).detail));
  }

  /** @returns {Promise<import("../api/types.js").SignInWays>} */
  async #start() {
    if (!keepsDigits) throw new Refusal(0, "This browser would round large numbers.", "Update it, then come back.");
    const ways = await api.get("/sign-in");
    try {
      await returnFromIssuer();
      if (!ways.required || credential.get()) await workspace.load();
    } catch (error) {
      if (!(ways.required && error instanceof Refusal && [401, 403].includes(error.status))) throw error;
      this.#turnAway(error);
    }
    return ways;
  }

  /** @param {Refusal} refusal */
  #turnAway(refusal) {
    credential.forget();
    workspace.caller = undefined;
    this.refusal = refusal;
  }

  /** @param {boolean} open */
  #showMenu(open) {
    this.menuOpen = open;
    this.focusOn(open ? "pq-sidebar a" : ".topbar button");
  }

  #page() {
    const [, area, id = ""] = location.hash.split("/");
    const argument = id.replaceAll("%3A", ":").replaceAll("%40", "@");
    if (area === "admin") return administration(argument);
    if (area === "saved") return keyed(argument, html`<pq-saved-page .savedId=${argument}></pq-saved-page>`);
    return keyed(argument || workspace.connection?.name, html`<pq-chat-page .session=${argument}></pq-chat-page>`);
  }

  /** @override */
  render() {
    return this.ways.render((ways) =>
      !workspace.caller
        ? html`<pq-sign-in-page .ways=${ways} .refusal=${this.refusal}></pq-sign-in-page>`
        : html`<div class="shell" ?data-menu-open=${this.menuOpen}
          @keydown=${(/** @type {KeyboardEvent} */ event) => this.menuOpen && event.key === "Escape" && this.#showMenu(false)}>
          <button class="skip" @click=${() => this.focusOn("main")}>Skip to the content</button>
          <header class="topbar">
            ${iconButton(this.menuOpen ? "close" : "menu", this.menuOpen ? "Close the menu" : "Open the menu", () => this.#showMenu(!this.menuOpen))}
            <span class="brand">Plainquery</span><span class="muted clipped">${workspace.connection?.name}</span>
          </header>
          ${keyed(
            workspace.connection?.name,
            html`<pq-sidebar role="complementary" .route=${location.hash}
            .connections=${workspace.connections} .canSignOut=${ways.required} @leave=${() => {
              this.menuOpen = false;
            }}></pq-sidebar>`,
          )}
          <main tabindex="-1">${this.#page()}</main>
        </div>`,
    );
  }
}

customElements.define("pq-app", App);
