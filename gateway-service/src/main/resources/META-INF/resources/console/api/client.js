import { credential } from "./credential.js";
import { parseExactly } from "./exact.js";

/** A request that failed, in words for the user. Its status is 0 when no reply came. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} message
   * @param {string | null} [hint]
   */
  constructor(status, message, hint) {
    super(message);
    this.status = status;
    this.hint = hint;
  }

  /** @param {unknown} error */
  static of(error) {
    return error instanceof Refusal ? error : new Refusal(0, String(error), "Try again, or reload the page.");
  }
}

/**
 * A template tag that keeps each value inside its own segment or parameter.
 * @param {TemplateStringsArray} parts
 * @param {...(string | number)} values
 */
export function path(parts, ...values) {
  return String.raw({ raw: parts }, ...values.map(encodeURIComponent));
}

/**
 * Resolves with a successful reply whose body is yet unread.
 * @param {string} url
 * @param {RequestInit & {headers?: Record<string, string>}} [options]
 */
export async function request(url, options = {}) {
  const secret = credential.get();
  const headers = new Headers(options.headers);
  if (secret) headers.set("Authorization", `Bearer ${secret}`);
  const response = await fetch(url, { ...options, headers }).catch(() => {
    throw new Refusal(0, "Plainquery cannot be reached.", "Check your connection, then try again.");
  });
  if (response.ok) return response;
  // A proxy in between may answer with something other than a problem document.
  const problem = await response.json().catch(() => ({ hint: "Try again in a moment." }));
  const refusal = new Refusal(
    response.status,
    problem.detail ?? `The server answered with ${response.status}.`,
    problem.hint,
  );
  if (response.status === 401) dispatchEvent(new CustomEvent("unauthenticated", { detail: refusal }));
  throw refusal;
}

/**
 * @param {string} method
 * @param {string} url
 * @param {object} [body] a form or a file is sent as it is, and anything else as JSON
 */
async function call(method, url, body) {
  const content =
    body === undefined || body instanceof FormData || body instanceof Blob
      ? { body }
      : { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  const response = await request(url, { method, ...content });
  return response.status === 204 ? null : parseExactly(await response.text());
}

export const api = {
  /** @param {string} url */
  get: (url) => call("GET", url),
  /** @type {(url: string, body?: object) => Promise<any>} */
  post: (url, body = {}) => call("POST", url, body),
  /** @type {(url: string, body: object) => Promise<any>} */
  put: (url, body) => call("PUT", url, body),
  /** @param {string} url */
  delete: (url) => call("DELETE", url),
};
