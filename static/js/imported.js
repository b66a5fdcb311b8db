// The page of an imported file: its history, with no table around it.

import { byId } from "./dom.js";
import { History } from "./history.js";

const { table, games } = byId("panel-history").dataset;
new History(table).show({ game: Number(games), game_over: true });
