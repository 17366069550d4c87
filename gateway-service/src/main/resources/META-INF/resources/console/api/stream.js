import { path, Refusal, request } from "./client.js";
import { parseExactly } from "./exact.js";

/** @import { Answer, Checkpoint, Step } from "./types.js" */
/**
 * @typedef {{type: "progress", data: Step} | {type: "checkpoint", data: Checkpoint} | {type: "answer", data: Answer}
 *   | {type: "dropped" | "connected"}} QueryEvent
 */

const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 8000;
/** The server sends a comment every ten seconds, so a longer silence is a connection that died unnoticed. */
const LONGEST_SILENCE_MS = 30_000;

/**
 * A query's events up to its answer, each once, across dropped connections. `EventSource` cannot send a key.
 * @param {string} queryId
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<QueryEvent>}
 */
export async function* queryEvents(queryId, signal) {
  /** @type {Record<string, string>} */
  const headers = {};
  let pause = FIRST_PAUSE_MS;
  while (!signal.aborted) {
    try {
      for await (const fields of messages(path`/queries/${queryId}/events`, headers, signal)) {
        pause = FIRST_PAUSE_MS;
        if (fields.id) headers["Last-Event-ID"] = fields.id;
        yield { type: "connected" };
        if (fields.data) yield/** @type {QueryEvent} */ ({ type: fields.event, data: parseExactly(fields.data) });
        if (fields.event === "answer") return;
      }
    } catch (error) {
      if (error instanceof Refusal && error.status >= 400 && error.status < 500) throw error;
    }
    yield { type: "dropped" };
    await new Promise((resume) => setTimeout(resume, pause));
    pause = Math.min(pause * 2, LONGEST_PAUSE_MS);
  }
}

/**
 * The fields of each whole message on one connection.
 * @param {string} url
 * @param {Record<string, string>} headers
 * @param {AbortSignal} signal
 */
async function* messages(url, headers, signal) {
  const connection = new AbortController();
  const watch = () => setTimeout(() => connection.abort(), LONGEST_SILENCE_MS);
  let watchdog = watch();
  try {
    const response = await request(url, { headers, signal: AbortSignal.any([signal, connection.signal]) });
    const reader = /** @type {ReadableStream} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
    /** @type {Record<string, string>} */
    let fields = {};
    let unfinished = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      clearTimeout(watchdog);
      watchdog = watch();
      const lines = chunk.value.split("\n");
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() ?? "";
      for (const line of lines) {
        if (line === "") {
          yield fields;
          fields = {};
        } else {
          const colon = line.indexOf(":");
          fields[line.slice(0, colon)] = line.slice(colon + 1).trimStart();
        }
      }
    }
  } finally {
    clearTimeout(watchdog);
    connection.abort();
  }
}
