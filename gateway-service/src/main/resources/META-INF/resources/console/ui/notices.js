import { html, nothing } from "lit";
import { icon } from "./icons.js";

const TOAST_MS = 5000;
let toastTimer = 0;

/**
 * @param {{message: string, hint?: string | null}} error
 * @param {unknown} [remedy] a button or a link
 */
export function failure(error, remedy = nothing) {
  return html`<div class="notice danger" role="alert">
    ${icon("alert")}
    <div><p>${error.message}</p>${error.hint ? html`<p class="hint">${error.hint}</p>` : nothing}</div>
    ${remedy}
  </div>`;
}

/** @param {unknown} message */
export function warning(message) {
  return html`<div class="notice warning" role="note" aria-label="Warning">${icon("alert")}<p>${message}</p></div>`;
}

/** @param {string} message */
export function waiting(message) {
  return html`<p class="waiting" role="status"><span class="spinner"></span>${message}</p>`;
}

/**
 * @param {string} title
 * @param {unknown} next what to do about it
 */
export function empty(title, next) {
  return html`<div class="empty"><strong>${title}</strong><p>${next}</p></div>`;
}

/**
 * Confirms what was just done, on screen and to a screen reader.
 * @param {string} message
 */
export function toast(message) {
  const region = /** @type {HTMLElement} */ (document.getElementById("toast"));
  region.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => region.replaceChildren(), TOAST_MS);
}
