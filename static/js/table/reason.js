// The line under the felt: why a bot did what it did last.

import { byId, setText, slot } from "../shared/dom.js";
import { deed, hueOf } from "../shared/format.js";
import { reasonedActions } from "../shared/view.js";

/** @import { Table } from "../shared/types.js" */

/** @param {Table} table */
export function showReason(table) {
  const [line, latest] = [byId("reason"), reasonedActions(table).at(-1)];
  line.hidden = !latest;
  if (!latest) return;
  const seat = table.seats.find((each) => each.name === latest.player);
  line.style.setProperty("--hue", hueOf(seat?.seat ?? 1));
  setText(slot(line, "name"), latest.player);
  setText(slot(line, "move"), deed(latest.action, latest.amount));
  setText(slot(line, "reason"), latest.reason);
}
