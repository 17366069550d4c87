const DATE = /^\d{4}-\d\d(-\d\d)?($|T)/;
const MIDNIGHT = /^(\d{4}-\d\d-\d\d)(T00:00(:00)?Z?)?$/;
const STEPS = 4;

/**
 * Round values that span an extent.
 * @param {{low: number, high: number}} extent
 */
export function ticksOf({ low, high }) {
  const rough = (high - low) / STEPS;
  const magnitude = 10 ** Math.floor(Math.log10(rough));
  const step = magnitude * ([1, 2, 2.5, 5].find((factor) => factor * magnitude >= rough) ?? 10);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, index) => (first + index) * step);
}

/**
 * Where each label lies, from 0 to 1. Dates lie by their time, so that a missing month shows as a gap.
 * @param {string[]} labels
 */
export function placesOf(labels) {
  const times = labels.map((label) => (DATE.test(label) ? Date.parse(label) : Number.NaN));
  const places = times.some(Number.isNaN) ? labels.map((_, index) => index) : times;
  const first = Math.min(...places);
  const span = Math.max(...places) - first;
  return places.map((place) => (span ? (place - first) / span : 0.5));
}

/**
 * Dates without the parts that all of them share: the first of each month becomes the month.
 * @param {string[]} labels
 */
export function shortened(labels) {
  const days = labels.map((label) => MIDNIGHT.exec(label)?.[1] ?? "");
  if (days.includes("")) return labels;
  /** @param {string} ending */
  const all = (ending) => days.every((day) => day.endsWith(ending));
  const format = new Intl.DateTimeFormat("en", {
    timeZone: "UTC",
    year: "numeric",
    month: all("-01-01") ? undefined : "short",
    day: all("-01") ? undefined : "numeric",
  });
  return days.map((day) => format.format(new Date(day)));
}
