import { html, nothing } from "lit";
import { Refusal } from "../api/client.js";
import { parseExactly } from "../api/exact.js";

/**
 * @typedef {object} FieldOptions
 * @property {unknown} [value]
 * @property {string} [hint]
 * @property {string} [placeholder]
 * @property {string} [type]
 * @property {boolean} [required]
 * @property {boolean} [code] in a fixed-width face, without spell checking
 */

/** @type {(label: string, control: unknown, hint?: string) => unknown} */
export const labelled = (label, control, hint) =>
  html`<label class="field"><span>${label}</span>${control}${hint ? html`<small>${hint}</small>` : nothing}</label>`;

/** @type {(label: string, name: string, options?: FieldOptions) => unknown} */
export const input = (label, name, options = {}) =>
  labelled(
    label,
    html`<input name=${name} type=${options.type ?? "text"} class=${options.code ? "code" : ""}
      value=${options.value ?? nothing} placeholder=${options.placeholder ?? nothing} ?required=${options.required}
      spellcheck="false" autocomplete="off" autocapitalize="off" />`,
    options.hint,
  );

/** @type {(label: string, name: string, options?: FieldOptions) => unknown} */
export const textarea = (label, name, options = {}) =>
  labelled(
    label,
    html`<textarea name=${name} class=${options.code ? "code" : ""} .defaultValue=${options.value ?? ""}
      placeholder=${options.placeholder ?? nothing} ?required=${options.required} spellcheck=${!options.code}></textarea>`,
    options.hint,
  );

/** @type {(choices: Record<string, string>, chosen: unknown) => unknown} */
export const options = (choices, chosen) =>
  Object.entries(choices).map(
    ([value, text]) => html`<option value=${value} .selected=${value === String(chosen)}>${text}</option>`,
  );

/** @type {(label: string, name: string, choices: Record<string, string>, field?: FieldOptions) => unknown} */
export const select = (label, name, choices, field = {}) =>
  labelled(
    label,
    html`<select name=${name}>${options(choices, field.value ?? Object.keys(choices)[0])}</select>`,
    field.hint,
  );

/** @type {(label: string, name: string, checked?: boolean) => unknown} */
export const checkbox = (label, name, checked = false) =>
  html`<label class="check"><input type="checkbox" name=${name} ?checked=${checked} />${label}</label>`;

/** @type {(label: string, accept: string, onFile: (file: File) => unknown) => unknown} */
export const fileButton = (label, accept, onFile) =>
  html`<label class="button">${label}<input type="file" class="unseen" accept=${accept} @change=${(
    /** @type {Event} */ event,
  ) => {
    const picker = /** @type {HTMLInputElement} */ (event.target);
    if (picker.files?.[0]) onFile(picker.files[0]);
    picker.value = "";
  }} /></label>`;

/** @param {Event} event */
export const typed = (event) => /** @type {HTMLInputElement} */ (event.target).value;

/** @param {string} text */
export const commaList = (text) =>
  text
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);

/** @type {(label: string, text: string) => object} */
export function jsonObject(label, text) {
  try {
    return parseExactly(text.trim() || "{}");
  } catch (error) {
    throw new Refusal(400, `${label} must be JSON.`, /** @type {Error} */ (error).message);
  }
}
