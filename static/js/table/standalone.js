// Starts the page of a table that is in no tournament, and so has its own settings and results.

import { showFinalStandings } from "./final_standings.js";
import { start } from "./main.js";
import { showStandingsTab } from "./panel/standings.js";
import * as requests from "./requests.js";
import { handleAnswer } from "./settings_dialog.js";

start({
  follow: requests.follow,
  takes: handleAnswer,
  show(view, tabs) {
    requests.show();
    showFinalStandings(view, () => tabs.close());
    if (tabs.shows("standings")) showStandingsTab(view);
  },
});
