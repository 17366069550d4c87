import { html, nothing, svg } from "lit";
import { Component } from "../ui/component.js";
import { grouped } from "../ui/format.js";
import { placesOf, shortened, ticksOf } from "./axes.js";
import { extentOf } from "./plot.js";

/** @import { Plot } from "./plot.js" */
/** @typedef {{labels: string[], xs: number[], band: number, ticks: number[], y: (value: unknown) => number}} Frame */

const HEIGHT = 250;
const MARGIN = { top: 10, right: 14, bottom: 28, left: 50 };
const CHARACTER_WIDTH = 7;
const LONGEST_LABEL = 16;
const MOST_DOTS = 40;
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** Lines or columns along an axis. The values under the pointer, or reached by the arrow keys, are read out above. */
class TrendChart extends Component {
  /** @override */
  static properties = { plot: {}, shape: {}, width: { state: true }, pointed: { state: true } };

  #sizer = new ResizeObserver(() => {
    this.width = this.querySelector("svg")?.clientWidth ?? 0;
  });
  /** @type {Frame} */
  #frame = { labels: [], xs: [], band: 0, ticks: [], y: Number };

  constructor() {
    super();
    /** @type {Plot} */
    this.plot = { title: "", labels: [], series: [], overTime: false };
    this.shape = "line";
    this.width = 600;
    /** @type {number | undefined} */
    this.pointed = undefined;
    this.#sizer.observe(this);
  }

  /**
   * @override
   * @param {Map<string, unknown>} changed
   */
  willUpdate(changed) {
    if (changed.size === 1 && changed.has("pointed")) return;
    const ticks = ticksOf(extentOf(this.plot));
    const [low, high] = [Math.min(...ticks), Math.max(...ticks)];
    const room = Math.max(this.width - MARGIN.left - MARGIN.right, 0);
    const band = room / this.plot.labels.length;
    this.#frame = {
      ticks,
      band,
      labels: shortened(this.plot.labels),
      xs: placesOf(this.plot.labels).map(
        (place, at) => MARGIN.left + (this.shape === "line" ? place * room : (at + 0.5) * band),
      ),
      y: (value) => MARGIN.top + ((high - Number(value)) / (high - low)) * (HEIGHT - MARGIN.top - MARGIN.bottom),
    };
  }

  /** @param {PointerEvent} event */
  #point(event) {
    const x = event.clientX - /** @type {Element} */ (event.currentTarget).getBoundingClientRect().left;
    const distances = this.#frame.xs.map((place) => Math.abs(place - x));
    this.pointed = distances.indexOf(Math.min(...distances));
  }

  /** @param {KeyboardEvent} event */
  #step(event) {
    const last = this.plot.labels.length - 1;
    const step = Number(event.key === "ArrowRight") - Number(event.key === "ArrowLeft");
    if (step) this.pointed = Math.min(Math.max((this.pointed ?? last) + step, 0), last);
  }

  #axes() {
    const { ticks, xs, y } = this.#frame;
    const labels = this.#frame.labels.map((label) =>
      label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL)}…` : label,
    );
    const needed = (Math.max(...labels.map((label) => label.length)) + 3) * CHARACTER_WIDTH;
    let free = 0;
    const marks = xs.map((x, at) => {
      const middle = Math.min(x, this.width - needed / 2 + CHARACTER_WIDTH);
      if (middle < free) return nothing;
      free = middle + needed;
      return svg`<text x=${middle} y=${HEIGHT - 6} text-anchor="middle">${labels[at]}</text>`;
    });
    return svg`${marks}${ticks.map(
      (tick) => svg`
      <line class="rule" x1=${MARGIN.left} x2=${this.width - MARGIN.right} y1=${y(tick)} y2=${y(tick)} />
      <text x=${MARGIN.left - 10} y=${y(tick) + 4} text-anchor="end">${COMPACT.format(tick)}</text>`,
    )}`;
  }

  /** @param {unknown[]} values */
  #line(values) {
    const { xs, y } = this.#frame;
    const has = (/** @type {number} */ at) => values[at] !== undefined;
    const outline = xs.map((x, at) => (has(at) ? `${has(at - 1) ? "L" : "M"}${x},${y(values[at])}` : "")).join("");
    const isShaded = this.plot.series.length === 1 && !values.includes(undefined);
    const isDotted = (/** @type {number} */ at) =>
      has(at) && (xs.length <= MOST_DOTS || at === this.pointed || !(has(at - 1) || has(at + 1)));
    return svg`${isShaded ? svg`<path class="shade" d="${outline}V${y(0)}H${xs[0]}Z" />` : nothing}
      <path class="stroke" d=${outline} />
      ${xs.flatMap((x, at) => (isDotted(at) ? svg`<circle cx=${x} cy=${y(values[at])} r=${at === this.pointed ? 5 : 3} />` : []))}`;
  }

  /** @type {(values: unknown[], order: number) => unknown} */
  #columns = (values, order) => {
    const { xs, y, band } = this.#frame;
    const count = this.plot.series.length;
    const width = Math.min((band * 0.72) / count, 56);
    return xs.map((x, at) => {
      const top = y(values[at] ?? 0);
      return svg`<rect x=${x + (order - count / 2) * width} y=${Math.min(top, y(0))} width=${width} height=${Math.abs(top - y(0))} rx="2" />`;
    });
  };

  /** @override */
  render() {
    const { series, title } = this.plot;
    const { xs, labels } = this.#frame;
    const at = this.pointed ?? labels.length - 1;
    return html`<div class="legend" aria-live="polite">
        <strong>${labels[at]}</strong>
        ${series.map(({ name, values }, order) => html`<span class="series-${order}">${name} <b>${grouped(values[at] ?? "none")}</b></span>`)}
      </div>
      <svg height=${HEIGHT} role="img" tabindex="0" aria-label="${title}. The arrow keys read its values, and the table lists them."
        @pointermove=${this.#point} @pointerdown=${this.#point} @keydown=${this.#step}>
        ${this.#axes()}
        ${this.pointed === undefined ? nothing : svg`<line class="cursor" x1=${xs[at]} x2=${xs[at]} y1=${MARGIN.top} y2=${HEIGHT - MARGIN.bottom} />`}
        ${series.map(({ values }, order) => svg`<g class="series-${order}">${this.shape === "line" ? this.#line(values) : this.#columns(values, order)}</g>`)}
      </svg>`;
  }
}

customElements.define("pq-trend-chart", TrendChart);
