import { isFigure } from "../api/exact.js";
import { asText, inWords } from "../ui/format.js";

/** @import { Answer, Figure } from "../api/types.js" */
/**
 * @typedef {object} Plot
 * @property {string} title
 * @property {string[]} labels
 * @property {{name: string, values: (Figure | undefined)[]}[]} series each with a value, or none, for each label
 * @property {boolean} overTime
 */

const MOST_SERIES = 8;
const SORTS_AS_TIME = /^(\d+|\d{4}[- ][\d\-:.TZQW]+)$/;

/**
 * The columns that hold quantities, the main one first. Other numbers are years, identifiers and the like.
 * @param {Answer} answer
 */
export function measuresOf({ summary }) {
  if (!summary) return [];
  const { measure, suggested_chart, totals } = summary;
  return [...new Set([...suggested_chart.y, ...(measure ? [measure] : []), ...Object.keys(totals ?? {})])];
}

/**
 * Gives nothing where two rows would fall on one point: adding them up could be wrong, and so could dropping one.
 * @param {Answer} answer
 * @param {string | undefined} measure
 * @returns {Plot | undefined}
 */
export function plotOf({ columns = [], data = [], summary }, measure) {
  const chart = summary?.suggested_chart;
  const x = chart?.x ?? columns.find((column) => column !== measure);
  if (!chart || !x || !measure || data.length < 2) return undefined;
  const overTime = chart.type === "line";
  const labels = [...new Set(data.map((row) => asText(row[x])))];
  if (overTime && labels.every((label) => SORTS_AS_TIME.test(label))) {
    labels.sort(new Intl.Collator("en", { numeric: true }).compare);
  }
  const lines = Map.groupBy(data, (row) => (chart.series ? asText(row[chart.series]) : inWords(measure)));
  if (lines.size > MOST_SERIES) return undefined;
  const series = [];
  for (const [name, rows] of lines) {
    const points = new Map(rows.map((row) => [asText(row[x]), row[measure]]));
    if (points.size < rows.length) return undefined;
    series.push({
      name,
      values: labels.map((label) => points.get(label)).map((value) => (isFigure(value) ? value : undefined)),
    });
  }
  return { title: `${inWords(measure)} by ${inWords(x).toLowerCase()}`, labels, series, overTime };
}

/**
 * The lowest and highest value, with zero always between them so that heights compare truly.
 * @param {Plot} plot
 */
export function extentOf(plot) {
  const values = plot.series.flatMap((line) => line.values.map((value) => Number(value ?? 0)));
  const low = Math.min(0, ...values);
  const high = Math.max(0, ...values);
  return { low, high: high === low ? 1 : high };
}
