// Loaded when Administration is first opened, so that asking does not wait for it.
import "./audit-page.js";
import "./connections-page.js";
import "./glossary-page.js";
import "./keys-page.js";
import "./lessons-page.js";
import "./policies-page.js";
import "./review-page.js";
import "./settings-page.js";
import "./tables-page.js";
