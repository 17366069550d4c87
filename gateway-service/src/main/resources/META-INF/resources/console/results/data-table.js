import { html, nothing } from "lit";
import { compareFigures, isFigure } from "../api/exact.js";
import { Component } from "../ui/component.js";
import { asText, grouped } from "../ui/format.js";

/** @import { Row } from "../api/types.js" */

/** Only one page is in the document at a time, which keeps ten thousand rows quick. */
const PAGE_ROWS = 100;
const COLLATOR = new Intl.Collator(undefined, { numeric: true });

/** @type {(left: unknown, right: unknown, direction: number) => number} nulls come last either way */
function compare(left, right, direction) {
  if (left === null || right === null) return Number(left === null) - Number(right === null);
  return (
    direction *
    (isFigure(left) && isFigure(right) ? compareFigures(left, right) : COLLATOR.compare(asText(left), asText(right)))
  );
}

class DataTable extends Component {
  /** @override */
  static properties = { columns: {}, rows: {}, sort: { state: true }, page: { state: true } };

  /** @type {string[]} the columns whose thousands are set apart */
  measures = [];
  /** @type {Row[]} */
  #sorted = [];
  /** @type {boolean[]} */
  #numeric = [];

  constructor() {
    super();
    /** @type {string[]} */
    this.columns = [];
    /** @type {Row[]} */
    this.rows = [];
    /** @type {{column: string, direction: number} | undefined} */
    this.sort = undefined;
    this.page = 0;
  }

  /**
   * @override
   * @param {Map<string, unknown>} changed
   */
  willUpdate(changed) {
    if (!changed.has("rows") && !changed.has("sort")) return;
    const { sort, rows } = this;
    this.#sorted = sort
      ? rows.toSorted((left, right) => compare(left[sort.column], right[sort.column], sort.direction))
      : rows;
    this.#numeric = this.columns.map((column) => isFigure(rows.find((row) => row[column] !== null)?.[column]));
    this.page = 0;
  }

  /** @param {string} column goes from ascending to descending, and back to the query's order */
  #sortBy(column) {
    const direction = this.sort?.column === column ? this.sort.direction : 0;
    this.sort = direction < 0 ? undefined : { column, direction: direction ? -1 : 1 };
  }

  /** @param {number} page */
  #turnTo(page) {
    this.page = page;
    this.querySelector(".scroller")?.scrollTo({ top: 0 });
  }

  /** @type {(column: string, at: number) => unknown} */
  #heading = (column, at) => {
    const order = this.sort?.column !== column ? nothing : this.sort.direction > 0 ? "ascending" : "descending";
    return html`<th scope="col" class=${this.#numeric[at] ? "number" : ""} aria-sort=${order}><button @click=${() => this.#sortBy(column)}>${column}</button></th>`;
  };

  /** @param {Row} row */
  #cells(row) {
    return this.columns.map((column, at) => {
      const value = row[column];
      const text = this.measures.includes(column) ? grouped(value) : asText(value);
      return html`<td class="${this.#numeric[at] ? "number" : ""} ${value === null ? "null" : ""}">${text}</td>`;
    });
  }

  /** @override */
  render() {
    const first = this.page * PAGE_ROWS;
    const shown = this.#sorted.slice(first, first + PAGE_ROWS);
    const last = first + shown.length;
    return html`<div class="scroller" role="group" aria-label="Rows" tabindex="0">
        <table>
          <thead><tr>${this.columns.map(this.#heading)}</tr></thead>
          <tbody>${shown.map((row) => html`<tr>${this.#cells(row)}</tr>`)}</tbody>
        </table>
      </div>
      ${
        this.rows.length > PAGE_ROWS
          ? html`<div class="row end pager">
          <small role="status">${grouped(first + 1)}–${grouped(last)} of ${grouped(this.rows.length)}</small>
          <button class="quiet" ?disabled=${first === 0} @click=${() => this.#turnTo(this.page - 1)}>Previous</button>
          <button class="quiet" ?disabled=${last === this.rows.length} @click=${() => this.#turnTo(this.page + 1)}>Next</button>
        </div>`
          : nothing
      }`;
  }
}

customElements.define("pq-data-table", DataTable);
