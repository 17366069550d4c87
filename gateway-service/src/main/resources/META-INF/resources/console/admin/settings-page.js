import { html } from "lit";
import { api, Refusal } from "../api/client.js";
import { CHECKPOINTS } from "../chat/ask-options.js";
import { workspace } from "../shell/workspace.js";
import { Action } from "../ui/action.js";
import { Component } from "../ui/component.js";
import { checkbox, commaList, input, jsonObject, select, textarea } from "../ui/fields.js";
import { asChoices } from "../ui/format.js";
import { Loader } from "../ui/loader.js";
import { toast } from "../ui/notices.js";
import { formButtons, heading, underConnection } from "./section.js";

/** @import { Settings } from "../api/types.js" */

const SHARING = {
  schema: "Names and descriptions",
  samples: "Also a few harmless values",
  rows: "Also results, to put them in words",
};
const DAYS = asChoices(["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]);
const MONTHS = Object.fromEntries(
  Array.from({ length: 12 }, (_, month) => [month + 1, new Date(2000, month).toLocaleString("en", { month: "long" })]),
);

class SettingsPage extends Component {
  /** @type {Loader<Settings>} */
  settings = new Loader(this, () => api.get(underConnection("/settings")));
  action = new Action(this);

  /** @param {Record<string, string>} fields */
  async #save(fields) {
    const cost_threshold = fields.cost_threshold ? Number(fields.cost_threshold) : null;
    // It would be sent as null, which switches the threshold off.
    if (cost_threshold !== null && !Number.isFinite(cost_threshold))
      throw new Refusal(400, "The cost threshold must be a number.", "Write it like 50000.");
    await api.put(underConnection("/settings"), {
      share_with_model: fields.share_with_model,
      time_zone: fields.time_zone,
      fiscal_year_start_month: Number(fields.fiscal_year_start_month),
      first_day_of_week: fields.first_day_of_week,
      currency: fields.currency || null,
      cost_threshold,
      extra_functions: commaList(fields.extra_functions ?? ""),
      field_registry: fields.field_registry || null,
      default_filters: jsonObject("Default filters", fields.default_filters ?? ""),
      checkpoints: Object.keys(CHECKPOINTS).filter((kind) => fields[kind]),
    });
    toast("The settings were saved.");
  }

  /** @param {Settings} settings */
  #form(settings) {
    const filters = Object.keys(settings.default_filters).length
      ? JSON.stringify(settings.default_filters, null, 2)
      : "";
    return html`<form class="card padded columns" @submit=${this.action.submit((fields) => this.#save(fields))}>
      ${select("What the model may see", "share_with_model", SHARING, { value: settings.share_with_model })}
      ${input("Time zone", "time_zone", { value: settings.time_zone, required: true })}
      ${select("The fiscal year starts in", "fiscal_year_start_month", MONTHS, { value: settings.fiscal_year_start_month })}
      ${select("The week starts on", "first_day_of_week", DAYS, { value: settings.first_day_of_week })}
      ${input("Currency", "currency", { value: settings.currency, placeholder: "None" })}
      ${input("Cost threshold", "cost_threshold", { value: settings.cost_threshold?.toString(), placeholder: "None", hint: "A query that the database estimates above this waits for approval." })}
      ${input("Extra functions", "extra_functions", { value: settings.extra_functions.join(", "), hint: "Your own functions that queries may call, parted by commas." })}
      ${input("Field registry", "field_registry", { value: settings.field_registry, hint: "A table that holds mappings of JSON fields." })}
      ${textarea("Default filters", "default_filters", { value: filters, code: true, placeholder: '{"orders": "NOT deleted"}', hint: "A condition for each table, as JSON." })}
      <fieldset class="field"><legend>For every question</legend>
        ${Object.entries(CHECKPOINTS).map(([kind, label]) => checkbox(label, kind, settings.checkpoints.includes(kind)))}
      </fieldset>
      ${this.action.failure()}${formButtons(this.action, "Save settings")}
    </form>`;
  }

  /** @override */
  render() {
    return html`${heading("Settings", `How questions about ${workspace.connection?.name} are read and run.`)}${this.settings.render((settings) => this.#form(settings))}`;
  }
}

customElements.define("pq-settings-page", SettingsPage);
