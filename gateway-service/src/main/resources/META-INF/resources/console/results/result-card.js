import { html, nothing } from "lit";
import { Action } from "../ui/action.js";
import { Component } from "../ui/component.js";
import { options, typed } from "../ui/fields.js";
import { asChoices, counted } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { warning } from "../ui/notices.js";
import { barChart } from "./bar-chart.js";
import "./data-table.js";
import { exportResult } from "./export.js";
import { figures } from "./figures.js";
import { measuresOf, plotOf } from "./plot.js";
import { report } from "./report.js";
import "./trend-chart.js";

const NAMES = { figure: "Figure", line: "Line", bar: "Bars", table: "Table", report: "Report" };
const MOST_BARS = 400;
const MOST_RANKED_BARS = 100;

/** An answer's rows in each of the forms that fit them, and their export. */
class ResultCard extends Component {
  /** @override */
  static properties = { view: { state: true }, measure: { state: true } };

  answer = /** @type {import("../api/types.js").Answer} */ ({});
  exporting = new Action(this);
  /** @type {string[]} */
  exportWarnings = [];

  constructor() {
    super();
    /** @type {string | undefined} */
    this.view = undefined;
    /** @type {string | undefined} */
    this.measure = undefined;
  }

  /**
   * @param {string[]} measures
   * @returns {Map<keyof typeof NAMES, () => unknown>}
   */
  #views(measures) {
    const { columns = [], data = [], summary } = this.answer;
    const plot = plotOf(this.answer, this.measure ?? measures[0]);
    const bars = plot ? plot.labels.length * plot.series.length : 0;
    const views = new Map();
    if (summary?.suggested_chart.type === "figure")
      views.set("figure", () => figures(columns, data[0] ?? {}, measures));
    if (plot) views.set("line", () => html`<pq-trend-chart .plot=${plot} shape="line"></pq-trend-chart>`);
    if (plot?.overTime && bars <= MOST_BARS)
      views.set("bar", () => html`<pq-trend-chart .plot=${plot} shape="columns"></pq-trend-chart>`);
    if (plot && !plot.overTime && bars <= MOST_RANKED_BARS) views.set("bar", () => barChart(plot));
    views.set(
      "table",
      () => html`<pq-data-table .columns=${columns} .rows=${data} .measures=${measures}></pq-data-table>`,
    );
    if (summary?.hierarchical_data.length) views.set("report", () => report(summary));
    return views;
  }

  /** @param {"csv" | "xlsx"} format */
  #exportButton(format) {
    const run = this.exporting.click(async () => {
      const shown = this.answer.warnings.map(({ message }) => message);
      this.exportWarnings = (await exportResult(this.answer.query_id, format)).filter(
        (message) => !shown.includes(message),
      );
    });
    const name = format.toUpperCase();
    return html`<button class="quiet" aria-label="Export as ${name}" aria-busy=${this.exporting.busy} @click=${run}>${icon("download")}${name}</button>`;
  }

  /** @override */
  render() {
    const { summary, data = [], truncated } = this.answer;
    const measures = measuresOf(this.answer);
    const views = this.#views(measures);
    const wanted = this.view ?? summary?.suggested_chart.type;
    const view = [...views.keys()].find((name) => name === wanted) ?? "table";
    const picksMeasure = measures.length > 1 && (view === "line" || view === "bar");
    return html`<section class="card result">
        <header>
          <h3>${summary && (view !== "table" || summary.suggested_chart.type !== "table") ? summary.report_title : "Result"}</h3>
          ${
            picksMeasure
              ? html`<select aria-label="Measure" @change=${(/** @type {Event} */ event) => {
                  this.measure = typed(event);
                }}>
              ${options(asChoices(measures), this.measure ?? measures[0])}</select>`
              : nothing
          }
          <div class="segments" role="group" aria-label="Show as">
            ${[...views.keys()].map(
              (name) =>
                html`<button aria-pressed=${name === view} @click=${() => {
                  this.view = name;
                }}>${NAMES[name]}</button>`,
            )}
          </div>
        </header>
        ${views.get(view)?.()}
        <footer>
          <small>${truncated ? `The first ${counted(data.length, "row")}. Export to get them all.` : counted(data.length, "row")}</small>
          ${this.#exportButton("csv")}${this.#exportButton("xlsx")}
        </footer>
      </section>
      ${this.exporting.failure()}${this.exportWarnings.map((message) => warning(`About the export: ${message}`))}`;
  }
}

customElements.define("pq-result-card", ResultCard);
