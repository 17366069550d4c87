import { LitElement } from "lit";

/** Renders into the page rather than a shadow root, so that style sheets, labels and forms reach across components. */
export class Component extends LitElement {
  /** @override */
  createRenderRoot() {
    return this;
  }

  /**
   * Tells the components around this one.
   * @param {string} type
   * @param {unknown} [detail]
   */
  emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true }));
  }

  /**
   * Moves the focus once the next rendering is done.
   * @param {string} selector
   */
  async focusOn(selector) {
    await this.updateComplete;
    /** @type {HTMLElement | null} */ (this.querySelector(selector))?.focus();
  }
}
