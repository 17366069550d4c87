import { html, nothing } from "lit";
import { grouped } from "../ui/format.js";
import { tapered } from "./figures.js";
import { extentOf } from "./plot.js";

/**
 * Categories as bars that lie on their side, which leaves room for long names and for every digit.
 * @param {import("./plot.js").Plot} plot
 */
export function barChart(plot) {
  const { low, high } = extentOf(plot);
  /** @param {number} length */
  const share = (length) => `${(length / (high - low)) * 100}%`;
  const isSeveral = plot.series.length > 1;
  return html`
    ${isSeveral ? html`<div class="legend">${plot.series.map(({ name }, order) => html`<span class="series-${order}">${name}</span>`)}</div>` : nothing}
    <div class="bars" role="list" aria-label=${plot.title} tabindex="0">
      ${plot.labels.map(
        (label, at) => html`<div role="listitem">
          <span class="clipped" title=${label}>${label}</span>
          ${plot.series.map(({ name, values: { [at]: value } }, order) =>
            value === undefined
              ? nothing
              : html`
            <svg class="series-${order}" aria-hidden="true">
              <rect x=${share(Math.min(Number(value), 0) - low)} width=${share(Math.abs(Number(value)))} height="100%" rx="4" />
            </svg>
            <b>${isSeveral ? html`<span class="unseen">${name}</span>` : nothing}${tapered(grouped(value))}</b>`,
          )}
        </div>`,
      )}
    </div>`;
}
