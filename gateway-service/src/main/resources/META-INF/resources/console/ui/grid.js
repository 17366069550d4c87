import { html } from "lit";

/**
 * A table of a few rows, whose cells lie below one another on a phone.
 * @param {string} label
 * @param {string[]} headings an empty one stands over buttons
 * @param {unknown[][]} rows
 */
export function grid(label, headings, rows) {
  return html`<div class="card scroller" role="region" aria-label=${label} tabindex="0">
    <table class="grid">
      <thead><tr>${headings.map((heading) => html`<th scope="col">${heading || html`<span class="unseen">Actions</span>`}</th>`)}</tr></thead>
      <tbody>${rows.map((cells) => html`<tr>${cells.map((cell, at) => html`<td data-heading=${headings[at] ?? ""}>${cell}</td>`)}</tr>`)}</tbody>
    </table>
  </div>`;
}
