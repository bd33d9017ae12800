/** Adds races to the web board's page. */

import { showMatchesWith } from "../../../../webboard/web/page/scripts/match.js";
import { Race } from "./race.js";

showMatchesWith(Race);
