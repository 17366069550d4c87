import { html, nothing } from "lit";
import { labelled } from "../ui/fields.js";
import { counted } from "../ui/format.js";
import { warning } from "../ui/notices.js";

export const CATALOG_TYPES = ".csv,.tsv,.txt,.xlsx";
const MOST_NAMED = 20;

export const catalogPicker = () =>
  labelled(
    "Catalog file",
    html`<input type="file" name="csv_file" accept=${CATALOG_TYPES} />`,
    "Optional: CSV or XLSX with table, column and description.",
  );

/** @param {import("../api/types.js").Described | null | undefined} outcome */
export function catalogOutcome(outcome) {
  if (!outcome) return nothing;
  const names = outcome.unknown.map(({ table, column }) => (column ? `${table}.${column}` : table));
  const listed = names.slice(0, MOST_NAMED).join(", ") + (names.length > MOST_NAMED ? ", and more" : "");
  return html`<p role="status">The file gave ${counted(outcome.described, "description")}.</p>
    ${names.length ? warning(`The database has nothing to match ${counted(names.length, "line")}: ${listed}.`) : nothing}`;
}
