import { html, nothing } from "lit";
import { asText, counted, grouped } from "../ui/format.js";

/** @import { Group, Row, Summary } from "../api/types.js" */

/** @type {(label: string, record: Row | null) => unknown} */
const extreme = (label, record) =>
  record
    ? html`<dt>${label}</dt><dd>${Object.entries(record)
        .map(([name, value]) => `${name}: ${asText(value)}`)
        .join(" · ")}</dd>`
    : nothing;

/** @type {(name: string, records: number, total: unknown) => unknown} */
const line = (name, records, total) =>
  html`<span>${name}</span><small>${counted(records, "row")}</small><b class="trailing">${total === null ? "" : grouped(total)}</b>`;

/** @type {(groups: Group[], leftOut: number) => unknown} */
const level = (groups, leftOut) => html`
  ${groups.map((group) => {
    const heading = line(group.group_name, group.record_count, group.group_total);
    const isSingle = group.record_count === 1;
    if (group.sub_groups.length === 0 && (!group.max_record || (isSingle && group.group_total !== null))) {
      return html`<div class="leaf">${heading}</div>`;
    }
    return html`<details>
      <summary>${heading}</summary>
      <dl class="facts">${isSingle ? extreme("Row", group.max_record) : [extreme("Highest", group.max_record), extreme("Lowest", group.min_record)]}</dl>
      ${level(group.sub_groups, group.groups_left_out)}
    </details>`;
  })}
  ${leftOut ? html`<div class="leaf muted">And ${counted(leftOut, "more group")}, which the table lists.</div>` : nothing}`;

/**
 * The groups of a result inside one another, with their totals and extremes.
 * @param {Summary} summary
 */
export function report(summary) {
  return html`<div class="report" role="group" aria-label="Report" tabindex="0">
    ${level(summary.hierarchical_data, summary.groups_left_out)}
    ${summary.grand_total === null ? nothing : html`<div class="leaf total">${line("Total", summary.total_records, summary.grand_total)}</div>`}
  </div>`;
}
