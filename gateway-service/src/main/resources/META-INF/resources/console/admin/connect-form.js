import { html } from "lit";
import { input, select, textarea } from "../ui/fields.js";

const KINDS = { postgres: "PostgreSQL", mssql: "SQL Server", mysql: "MySQL or MariaDB" };

const TLS_MODES = {
  "": "Default",
  disable: "Off",
  prefer: "If offered, unchecked",
  require: "Always, unchecked",
  verify_ca: "Check the authority",
  verify_full: "Check the authority and the host",
};

export const connectFields = () => html`
  ${select("Kind", "db_type", KINDS)}
  ${input("Database name", "db_name", { required: true })}
  ${input("Host", "db_host", { required: true, placeholder: "db.example.org" })}
  ${input("Port", "db_port", { type: "number", placeholder: "The usual one" })}
  ${input("User", "db_user", { required: true, hint: "Best a login that can only read." })}
  ${input("Password", "db_password", { type: "password" })}
  <details class="whole">
    <summary>Name, schemas and encryption</summary>
    <div class="columns">
      ${input("Name in Plainquery", "name", { hint: "The database's name by default. A name in use is connected anew, and keeps its lessons." })}
      ${input("Schemas", "schemas", { hint: "Parted by commas. By default, all that the login may read." })}
      ${input("Instance", "db_instance", { hint: "For SQL Server." })}
      ${select("Encryption", "tls_mode", TLS_MODES)}
      ${textarea("Private authority's certificate", "tls_ca", { code: true, placeholder: "In PEM form" })}
    </div>
  </details>`;

/**
 * The form without its empty fields, which take their defaults.
 * @param {HTMLFormElement} form
 */
export function connectForm(form) {
  const filled = new FormData();
  for (const [name, value] of new FormData(form)) {
    if (value instanceof File ? value.name : value) filled.append(name, value);
  }
  return filled;
}
