import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { workspace } from "../shell/workspace.js";
import { empty } from "../ui/notices.js";

const administers = () => Boolean(workspace.caller?.administrator);
const curates = () => Boolean(workspace.connection?.curates);
const administersConnection = () => administers() && curates();

const PAGES = [
  {
    id: "connections",
    title: "Connections",
    open: administers,
    view: html`<pq-connections-page></pq-connections-page>`,
  },
  { id: "tables", title: "Tables", open: curates, view: html`<pq-tables-page></pq-tables-page>` },
  { id: "glossary", title: "Glossary", open: curates, view: html`<pq-glossary-page></pq-glossary-page>` },
  { id: "review", title: "Review", open: curates, view: html`<pq-review-page></pq-review-page>` },
  { id: "lessons", title: "Lessons", open: curates, view: html`<pq-lessons-page></pq-lessons-page>` },
  { id: "settings", title: "Settings", open: administersConnection, view: html`<pq-settings-page></pq-settings-page>` },
  { id: "policies", title: "Policies", open: administersConnection, view: html`<pq-policies-page></pq-policies-page>` },
  { id: "keys", title: "Keys", open: administers, view: html`<pq-keys-page></pq-keys-page>` },
  { id: "audit", title: "Audit", open: administers, view: html`<pq-audit-page></pq-audit-page>` },
];

/** Nothing for a caller who neither administers nor curates. */
export const firstAdministrationPage = () => PAGES.find((page) => page.open())?.id;

/** @param {string} id */
export function administration(id) {
  void import("./pages.js");
  const pages = PAGES.filter((page) => page.open());
  const current = pages.find((page) => page.id === id);
  // Connecting a database also chooses it, and that page must stay to show the outcome.
  const subject = id === "connections" ? "" : workspace.connection?.name;
  return html`<div class="page wide stack">
    <h1>Administration</h1>
    <nav class="tabs" aria-label="Administration">
      ${pages.map((page) => html`<a href="#/admin/${page.id}" aria-current=${page === current ? "page" : nothing}>${page.title}</a>`)}
    </nav>
    ${current ? keyed(subject, current.view) : empty("This page is not open to you", html`Ask an administrator, or <a href="#/">go back to asking</a>.`)}
  </div>`;
}
