import { html } from "lit";
import { iconButton } from "./icons.js";
import { copy } from "./transfer.js";

const KEYWORDS =
  `all and apply as asc between by case cast create cross desc distinct else end except exists false fetch filter
  first from full grant group having ilike in inner intersect interval is join last lateral left like limit not null nulls
  offset on or order outer over partition recursive right select then to top true union using when where with`.split(
    /\s+/,
  );

const TOKEN = new RegExp(
  [
    String.raw`(?<comment>--.*|/\*[^]*?(?:\*/|$))`,
    "(?<text>'[^']*'?)",
    '"[^"]*"?|`[^`]*`?',
    String.raw`(?<number>\d+(?:\.\d+)?)`,
    String.raw`(?<keyword>(?:${KEYWORDS.join("|")})(?![\p{L}\w]))`,
    String.raw`[\p{L}\w]+|\s+|[^]`,
  ].join("|"),
  "giu",
);

const CLAUSE =
  /^(?:from|where|group|having|order|limit|union|except|intersect|select|join|left|right|full|inner|cross)$/i;
const LEADS_ON = /^(?:left|right|full|inner|cross|outer|distinct|within)$/i;

/**
 * SQL that came on one line, with its outer clauses on lines of their own. Only spaces between words change.
 * @param {string} sql
 */
export function laidOut(sql) {
  // These marks may begin a kind of quoting that the tokens do not know, inside which a space must stay a space.
  if (/[\n$\\[#]/.test(sql)) return sql;
  const tokens = sql.match(TOKEN) ?? [];
  let depth = 0;
  return tokens
    .map((token, at) => {
      depth += Number(token === "(") - Number(token === ")");
      const breaks =
        depth === 0 && token === " " && CLAUSE.test(tokens[at + 1] ?? "") && !LEADS_ON.test(tokens[at - 1] ?? "");
      return breaks ? "\n" : token;
    })
    .join("");
}

/** @param {string} sql */
export function sqlBlock(sql) {
  const tokens = Array.from(laidOut(sql).matchAll(TOKEN), (match) => {
    const kind = Object.entries(match.groups ?? {}).find(([, text]) => text)?.[0];
    return kind ? html`<span class=${kind}>${match[0]}</span>` : match[0];
  });
  return html`<div class="sql"><pre><code>${tokens}</code></pre>${iconButton("copy", "Copy the SQL", () => copy(sql, "The SQL"))}</div>`;
}
