import { path, Refusal, request } from "../api/client.js";
import { download } from "../ui/transfer.js";

/**
 * Saves a query's whole result, but only once all of it has come. Resolves with the export's warnings.
 * @param {string} queryId
 * @param {string} format
 */
export async function exportResult(queryId, format) {
  const response = await request(path`/queries/${queryId}/export?format=${format}`);
  const content = await response.blob().catch(() => {
    throw new Refusal(0, "The export broke off, so no file was saved.", "Try again, or ask for fewer rows.");
  });
  const name = /filename="([^"]+)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1];
  download(content, name ?? `result.${format}`);
  /** @type {import("../api/types.js").Failure[]} */
  const warnings = JSON.parse(decodeURIComponent(response.headers.get("Plainquery-Warnings") ?? "[]"));
  return warnings.map(({ message }) => message);
}
