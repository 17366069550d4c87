import { html } from "lit";

const OUTLINES = {
  alert: "M12 3.5 2.5 20h19L12 3.5ZM12 10v4.5M12 17.2v.1",
  bookmark: "M6.5 4h11v16.5L12 16.5l-5.5 4V4Z",
  check: "m5 12.5 4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6 6 18",
  copy: "M9 9h11v11H9V9ZM5 15H4V4h11v1",
  download: "M12 4v11m-4.5-4.5L12 15l4.5-4.5M5 20h14",
  edit: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19 4 20Z",
  leave: "M10 4H5v16h5m5-12 4 4-4 4m4-4H9",
  link: "M10 14l4-4M11 6.5l1.3-1.3a4.5 4.5 0 0 1 6.5 6.5L17.5 13M13 17.5l-1.3 1.3a4.5 4.5 0 0 1-6.5-6.5L6.5 11",
  menu: "M4 7h16M4 12h16M4 17h16",
  plus: "M12 5v14M5 12h14",
  send: "M12 19V5m-6 6 6-6 6 6",
  sliders: "M4 8h9m4 0h3M4 16h3m4 0h9M13 8a2 2 0 1 0 4 0 2 2 0 0 0-4 0ZM7 16a2 2 0 1 0 4 0 2 2 0 0 0-4 0Z",
  theme: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5Z",
  trash: "M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13",
};

/** @param {keyof typeof OUTLINES} name */
export function icon(name) {
  return html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${OUTLINES[name]} /></svg>`;
}

/**
 * @param {keyof typeof OUTLINES} name
 * @param {string} label
 * @param {() => unknown} onClick
 */
export function iconButton(name, label, onClick) {
  return html`<button type="button" class="quiet square" aria-label=${label} title=${label} @click=${onClick}>${icon(name)}</button>`;
}
