import { api } from "../api/client.js";

/** @import { Answer, Asked } from "../api/types.js" */
/** @typedef {{question?: string, sql_query?: string, session_id?: string, connection?: string, repair?: boolean}} Question */

/** @param {string} session */
const keyOf = (session) => `plainquery.asked.${session}`;

/**
 * The history lists only queries that have ended, so the tab notes what it asked in order to resume after a reload.
 * @param {string} session
 * @returns {Asked[]}
 */
export function askedInThisTab(session) {
  return JSON.parse(sessionStorage.getItem(keyOf(session)) ?? "[]");
}

/**
 * Sends a question, and resolves with the id of its conversation.
 * @param {Question} question
 */
export async function ask(question) {
  /** @type {Answer} */
  const { query_id, session_id, connection } = await api.post("/queries", question);
  const asked = { query_id, connection, question: question.question ?? "", sql_query: question.sql_query ?? null };
  sessionStorage.setItem(keyOf(session_id), JSON.stringify([...askedInThisTab(session_id), asked]));
  return session_id;
}
