import { html, nothing } from "lit";
import "../results/result-card.js";
import { failure, warning } from "../ui/notices.js";
import "./answer-actions.js";
import "./provenance.js";

/** @import { Answer, Asked, Step } from "../api/types.js" */
/** @import { Component } from "../ui/component.js" */

/**
 * Runs the SQL again where there is some, since a follow-up's words mean something else later in the conversation.
 * @param {Component} host
 * @param {{question: string, sql_query: string | null}} earlier
 */
export function askAgain(host, { question, sql_query }) {
  const again = { question: question || undefined, sql_query: sql_query ?? undefined };
  return html`<button @click=${() => host.emit("ask", again)}>${sql_query ? "Run again" : "Ask again"}</button>`;
}

/** @param {Answer["sources"]} sources */
function sourceList(sources) {
  const links = sources.filter(({ url }) => /^https?:\/\//i.test(url));
  return links.length === 0
    ? nothing
    : html`<ol class="sources" aria-label="Sources">
      ${links.map(({ title, url }) => html`<li><a href=${url} target="_blank" rel="noreferrer">${title || url}</a></li>`)}
    </ol>`;
}

/**
 * A query that has ended, however it ended.
 * @param {Component} host
 * @param {Asked} asked
 * @param {Answer} answer
 * @param {Step[]} steps
 */
export function answerView(host, asked, answer, steps) {
  const retry = askAgain(host, { question: asked.question, sql_query: asked.question ? null : asked.sql_query });
  const hasResult = answer.status === "success" && answer.sql_query;
  return html`
    ${
      answer.status === "cancelled"
        ? html`<div class="row"><p class="muted">This question was cancelled.</p>${retry}</div>`
        : answer.error
          ? failure(answer.error, retry)
          : html`<p class="response">${answer.response}</p>`
    }
    ${answer.warnings.map(({ message }) => warning(message))}
    ${sourceList(answer.sources)}
    ${
      answer.choices.length
        ? html`<div class="row choices" role="group" aria-label="Choices">
        ${answer.choices.map((question) => html`<button @click=${() => host.emit("ask", { question })}>${question}</button>`)}
      </div>`
        : nothing
    }
    ${answer.result_expired ? html`<div class="row"><p class="muted">The rows are no longer kept.</p>${askAgain(host, answer)}</div>` : nothing}
    ${answer.data?.length ? html`<pq-result-card .answer=${answer}></pq-result-card>` : nothing}
    ${answer.sql_query || answer.attempts.length ? html`<pq-provenance .answer=${answer} .steps=${steps}></pq-provenance>` : nothing}
    ${hasResult ? html`<pq-answer-actions .answer=${answer} .verdict=${asked.feedback?.correct}></pq-answer-actions>` : nothing}`;
}
