/** The parts of the API's replies that the console reads. `/q/openapi` describes them whole. */

/** @typedef {number | import("./exact.js").ExactNumber} Figure */
/** @typedef {Record<string, unknown>} Row */
/** @typedef {{code: string, message: string, hint?: string | null}} Failure */
/** @typedef {"running" | "awaiting_decision" | "success" | "needs_clarification" | "failed" | "cancelled"} Status */
/** @typedef {{stage: string, message: string}} Step */

/**
 * @typedef {object} Answer
 * @property {string} query_id
 * @property {string} session_id
 * @property {string} connection
 * @property {Status} status
 * @property {string} question
 * @property {string | null} sql_query
 * @property {"model" | "rules" | "memory" | "user" | null} written_by
 * @property {boolean} verified
 * @property {string | null} explanation
 * @property {string | null} response
 * @property {string[]} tables_used
 * @property {Failure[]} warnings
 * @property {string[]} [columns]
 * @property {Row[]} [data]
 * @property {boolean} [truncated]
 * @property {Summary | null} [summary]
 * @property {string[]} choices
 * @property {{title: string, url: string}[]} sources
 * @property {Failure | null} error
 * @property {boolean} result_expired
 * @property {Attempt[]} attempts
 * @property {{model_calls: number, elapsed_ms: number}} usage
 */

/**
 * @typedef {object} Attempt
 * @property {string} sql_query
 * @property {Failure | null} error
 * @property {"code" | "model" | null} mended_by
 * @property {{written: string, corrected: string}[]} fixes
 * @property {string | null} diagnosis
 */

/**
 * @typedef {object} Checkpoint
 * @property {string} id
 * @property {"plan" | "sql" | "error" | "cost"} kind
 * @property {string} message
 * @property {string | null} sql_query
 * @property {boolean} pending
 */

/**
 * @typedef {object} Summary
 * @property {string} report_title
 * @property {string | null} measure
 * @property {Group[]} hierarchical_data
 * @property {number} groups_left_out
 * @property {Figure | null} grand_total
 * @property {Record<string, Figure> | null} totals
 * @property {number} total_records
 * @property {{type: "figure" | "line" | "bar" | "table", x: string | null, y: string[], series: string | null}} suggested_chart
 */

/**
 * @typedef {object} Group
 * @property {string} group_name
 * @property {Figure | null} group_total
 * @property {number} record_count
 * @property {Row | null} min_record
 * @property {Row | null} max_record
 * @property {Group[]} sub_groups
 * @property {number} groups_left_out
 */

/** @typedef {{query_id: string, connection: string, question: string, sql_query: string | null, feedback?: {correct: boolean} | null}} Asked */

/**
 * @typedef {object} Outcome
 * @property {string} session_id
 * @property {string} asked_at
 * @property {Status} status
 * @property {number | null} row_count
 * @property {string | null} error_code
 * @property {{name: string, user: string | null, role: string}} caller
 */

/** @typedef {Asked & Outcome} PastQuery */
/** @typedef {{id: string, connection: string, question: string, sql_query: string}} SavedQuestion */
/** @typedef {{name: string, role: string | null, administrator: boolean}} Caller */
/** @typedef {{required: boolean, oidc: {client_id: string, scopes: string} | null}} SignInWays */

/**
 * @typedef {object} Connection
 * @property {string} name
 * @property {string} db_type
 * @property {number} table_count
 * @property {boolean} profiled
 * @property {boolean} curates
 * @property {string} [db_host]
 * @property {string} [db_name]
 * @property {string} [db_user]
 * @property {boolean} [can_write]
 */

/**
 * @typedef {object} Settings
 * @property {string} share_with_model
 * @property {string} time_zone
 * @property {number} fiscal_year_start_month
 * @property {string} first_day_of_week
 * @property {string | null} currency
 * @property {string[]} checkpoints
 * @property {Figure | null} cost_threshold
 * @property {string[]} extra_functions
 * @property {Record<string, string>} default_filters
 * @property {string | null} field_registry
 */

/**
 * @typedef {object} Table
 * @property {string} name
 * @property {string} kind
 * @property {string | null} description
 * @property {Figure | null} row_estimate
 * @property {string | null} read_from
 * @property {string[]} primary_key
 * @property {{columns: string[], to_table: string}[]} foreign_keys
 * @property {Column[]} columns
 */

/**
 * @typedef {object} Column
 * @property {string} name
 * @property {string} type
 * @property {boolean} masked
 * @property {string | null} description
 * @property {{minimum: string | null, maximum: string | null, common_values: string[]} | null} profile
 */

/** @typedef {{described: number, unknown: {table: string, column: string | null}[]}} Described */
/** @typedef {{id: string, standing: string, retired: boolean, owner_name: string | null, list?: string} & Row} Lesson */
/** @typedef {{rows?: string | null, hide?: string[], mask?: string[]}} TableRule */
/** @typedef {{role: string, curates: boolean, tables: Record<string, TableRule>}} Policy */
/** @typedef {{id: string, key?: string, name: string, role: string | null, acts_as: string[], attributes: Row, created_at: string}} Key */

export {};
