/** The language's standard has these, and TypeScript's library does not yet. */
const json =
  /** @type {{parse(text: string, reviver: (key: string, value: unknown, context: {source: string}) => unknown): any, rawJSON(text: string): unknown}} */ (
    /** @type {unknown} */ (JSON)
  );

/** Without it a browser would round large numbers, and say nothing. */
export const keepsDigits = "rawJSON" in JSON;

const PLAIN = /^(-?\d+)(?:\.(\d+))?$/;

/** A number whose digits a JavaScript number would change, such as 9007199254740993 or 12.50. */
export class ExactNumber {
  /** @param {string} digits */
  constructor(digits) {
    this.digits = digits;
  }

  valueOf() {
    return Number(this.digits);
  }

  toString() {
    return this.digits;
  }

  toJSON() {
    return json.rawJSON(this.digits);
  }
}

/** @param {string} text */
export function parseExactly(text) {
  return json.parse(text, (_key, value, context) =>
    typeof value === "number" && String(value) !== context.source ? new ExactNumber(context.source) : value,
  );
}

/**
 * @param {unknown} value
 * @returns {value is import("./types.js").Figure}
 */
export function isFigure(value) {
  return typeof value === "number" || value instanceof ExactNumber;
}

/**
 * @param {import("./types.js").Figure} left
 * @param {import("./types.js").Figure} right
 */
export function compareFigures(left, right) {
  const difference = Number(left) - Number(right);
  if (difference) return difference;
  const [, leftWhole, leftFraction = ""] = PLAIN.exec(String(left)) ?? [];
  const [, rightWhole, rightFraction = ""] = PLAIN.exec(String(right)) ?? [];
  if (!leftWhole || !rightWhole) return 0;
  const scale = Math.max(leftFraction.length, rightFraction.length);
  return Number(
    BigInt(leftWhole + leftFraction.padEnd(scale, "0")) - BigInt(rightWhole + rightFraction.padEnd(scale, "0")),
  );
}
