import { api, Refusal } from "./client.js";
import { credential } from "./credential.js";

const KEY = "plainquery.oidc";
const redirectUri = () => `${location.origin}/`;

/** @param {Uint8Array} bytes */
function base64Url(bytes) {
  return btoa(String.fromCharCode(...bytes))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
}

const randomText = () => base64Url(crypto.getRandomValues(new Uint8Array(32)));

/**
 * Sends the browser to the issuer, with a PKCE challenge.
 * @param {{client_id: string, scopes: string}} client
 */
export async function leaveForIssuer(client) {
  if (!isSecureContext) throw new Refusal(0, "Single sign-on needs HTTPS.", "Open the console at its https address.");
  const trip = { verifier: randomText(), state: randomText(), route: location.hash };
  const challenge = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(trip.verifier));
  const url = new URL((await api.get("/sign-in/endpoint")).authorization_endpoint);
  for (const [name, value] of Object.entries({
    response_type: "code",
    client_id: client.client_id,
    scope: client.scopes,
    redirect_uri: redirectUri(),
    state: trip.state,
    code_challenge: base64Url(new Uint8Array(challenge)),
    code_challenge_method: "S256",
  }))
    url.searchParams.set(name, value);
  sessionStorage.setItem(KEY, JSON.stringify(trip));
  location.assign(url);
}

/** Where the issuer has just sent the browser back, trades its code for a token and returns to the page that was open. */
export async function returnFromIssuer() {
  const reply = new URLSearchParams(location.search);
  if (!reply.has("state")) return;
  const trip = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
  sessionStorage.removeItem(KEY);
  history.replaceState(null, "", `/${trip.route ?? ""}`);
  if (reply.get("state") !== trip.state)
    throw new Refusal(401, "This sign-in was not begun in this tab.", "Sign in again.");
  if (!reply.has("code")) {
    throw new Refusal(
      401,
      `The issuer refused: ${reply.get("error_description") ?? reply.get("error")}`,
      "Sign in again.",
    );
  }
  const { token } = await api.post("/sign-in/token", {
    code: reply.get("code"),
    code_verifier: trip.verifier,
    redirect_uri: redirectUri(),
  });
  credential.set(token, false);
}
