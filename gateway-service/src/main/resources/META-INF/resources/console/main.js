import "./shell/app.js";
import { applyTheme } from "./shell/theme.js";

applyTheme();
