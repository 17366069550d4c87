import { html } from "lit";
import { asText, grouped, inWords } from "../ui/format.js";

/**
 * Decimals past the second are kept, in smaller type.
 * @param {string} text
 */
export function tapered(text) {
  const [, lead = text, rest] = /^(-?[1-9][\d,]*\.\d\d)(\d+)$/.exec(text) ?? [];
  return html`${lead}<small>${rest}</small>`;
}

/**
 * One row as large figures.
 * @param {string[]} columns
 * @param {import("../api/types.js").Row} row
 * @param {string[]} measures
 */
export function figures(columns, row, measures) {
  return html`<dl class="figures">
    ${columns.map(
      (column) => html`<div>
        <dt class=${columns.length === 1 ? "unseen" : ""}>${inWords(column)}</dt>
        <dd>${tapered(measures.includes(column) ? grouped(row[column]) : asText(row[column]))}</dd>
      </div>`,
    )}
  </dl>`;
}
