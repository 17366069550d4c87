import { isFigure } from "../api/exact.js";

const MOMENT = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

/**
 * Any value as text, with every digit.
 * @param {unknown} value
 */
export function asText(value) {
  return typeof value === "object" && !isFigure(value) ? JSON.stringify(value) : String(value);
}

/**
 * As {@link asText}, with a number's thousands set apart as they are in the answer's words.
 * @param {unknown} value
 */
export function grouped(value) {
  return isFigure(value) ? String(value).replace(/\d+/, (whole) => BigInt(whole).toLocaleString("en")) : asText(value);
}

/** @type {(number: unknown, noun: string) => string} */
export const counted = (number, noun) => `${grouped(number)} ${noun}${Number(number) === 1 ? "" : "s"}`;

/** @param {string} name in snake case */
export const inWords = (name) => name.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());

/** @param {string[]} names */
export const asChoices = (names) => Object.fromEntries(names.map((name) => [name, inWords(name)]));

/** @param {string} instant */
export const moment = (instant) => MOMENT.format(new Date(instant));

/** @param {number} milliseconds */
export const duration = (milliseconds) =>
  milliseconds < 1000 ? `${milliseconds} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
