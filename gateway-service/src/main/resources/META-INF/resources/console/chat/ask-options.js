import { html } from "lit";
import { checkbox } from "../ui/fields.js";
import { icon } from "../ui/icons.js";

export const CHECKPOINTS = {
  plan: "Review the plan first",
  sql: "Review the SQL before it runs",
  error: "Ask before the last attempt",
};

const OPTIONS = {
  thorough: "Write several queries and compare them",
  ...CHECKPOINTS,
  fresh: "Do not answer from memory",
  many: "Show up to 10,000 rows",
};

const KEY = "plainquery.options";
/** They outlast a reload, so that a review that was asked for is never dropped unseen. */
const chosen = new Set(JSON.parse(sessionStorage.getItem(KEY) ?? "[]"));

/** The chosen options, as fields of a question. */
export function askOptions() {
  return {
    effort: chosen.has("thorough") ? "thorough" : "quick",
    checkpoints: Object.keys(CHECKPOINTS).filter((kind) => chosen.has(kind)),
    fresh: chosen.has("fresh"),
    max_rows: chosen.has("many") ? 10_000 : undefined,
  };
}

/** @param {() => void} onChange */
export function askOptionsMenu(onChange) {
  /** @param {Event} event */
  const toggle = (event) => {
    const { name } = /** @type {HTMLInputElement} */ (event.target);
    if (!chosen.delete(name)) chosen.add(name);
    sessionStorage.setItem(KEY, JSON.stringify([...chosen]));
    onChange();
  };
  return html`<button type="button" class="quiet options" popovertarget="ask-options">
      ${icon("sliders")}Options${chosen.size ? html`<span class="badge accent">${chosen.size}</span>` : ""}
    </button>
    <div id="ask-options" class="card stack" popover role="group" aria-label="Options" @change=${toggle}>
      ${Object.entries(OPTIONS).map(([name, label]) => checkbox(label, name, chosen.has(name)))}
    </div>`;
}
