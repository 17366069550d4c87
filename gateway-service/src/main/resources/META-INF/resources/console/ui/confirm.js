import { html, render } from "lit";

/**
 * Asks before something that cannot be undone.
 * @param {string} question
 * @param {string} consequence
 * @param {string} verb
 * @returns {Promise<boolean>}
 */
export function confirmed(question, consequence, verb) {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.ariaLabel = question;
  render(
    html`<form method="dialog" class="stack">
      <h2>${question}</h2>
      <p class="muted">${consequence}</p>
      <div class="row end"><button>Keep it</button><button class="danger" value="yes">${verb}</button></div>
    </form>`,
    dialog,
  );
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    }),
  );
}
