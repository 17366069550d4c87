import { api } from "../api/client.js";

/** @import { Caller, Connection } from "../api/types.js" */

const KEY = "plainquery.connection";

/** Who is signed in and which database they work on. It sends `change`, and `history` when a list of questions is stale. */
class Workspace extends EventTarget {
  /** @type {Caller | undefined} */
  caller;
  /** @type {Connection[]} */
  connections = [];
  #chosen = localStorage.getItem(KEY);

  /** @returns {Connection | undefined} */
  get connection() {
    return this.connections.find(({ name }) => name === this.#chosen) ?? this.connections[0];
  }

  async load() {
    const caller = await api.get("/me");
    this.connections = (await api.get("/connections")).connections;
    this.caller = caller;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {string} name */
  choose(name) {
    this.#chosen = name;
    localStorage.setItem(KEY, name);
    this.dispatchEvent(new Event("change"));
  }

  historyChanged() {
    this.dispatchEvent(new Event("history"));
  }
}

export const workspace = new Workspace();
