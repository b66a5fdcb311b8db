// The standings, the tables, the prizes and the deal, on a tournament's page and at its tables.

import { byId, fromTemplate, setText, showEach, slot } from "../shared/dom.js";
import { ordinal } from "../shared/format.js";
import { ownShare, remove, send } from "./orders.js";
import { cash, chips, count } from "./words.js";

/** @import { Entrant, Tournament } from "./types.js" */

/** Rows are kept between updates, so that an open row stays open. @type {Map<string, Element>} */
let rows = new Map();

/** @param {Tournament} view */
export function showLists(view) {
  showField(view);
  showTables(view);
  showPrizes(view);
  showDeal(view);
}

/** In a large field, the viewer is listed after the leaders. @param {Tournament} view */
function showField(view) {
  const { players, you } = view;
  const isUnlisted = you?.buy_ins && !players.some(({ id }) => id === you.id);
  const before = [...rows.keys()].join();
  rows = new Map([...players, ...(isUnlisted ? [you] : [])].map((each) => rowFor(each, view)));
  if ([...rows.keys()].join() !== before) byId("field").replaceChildren(...rows.values());
}

/**
 * @param {Entrant} player
 * @param {Tournament} view
 * @returns {[key: string, row: Element]}
 */
function rowFor(player, { you, is_host, status, started_at, table_list }) {
  const { id, name, money, place, prize, rank, buy_ins, muted } = player;
  const hasTools = is_host && status !== "finished" && id !== you?.id;
  const key = `${id} ${hasTools} ${muted}`;
  const row = rows.get(key) ?? newRow(player, hasTools);
  const table = table_list.length > 1 && table_list.find((each) => each.id === player.table);
  const about = [
    table && `Table ${table.number}`,
    buy_ins > 1 && `${buy_ins} entries`,
    muted && "muted",
  ];
  const result = prize ? cash(prize) : status === "finished" ? "" : "Out";
  setText(slot(row, "rank"), started_at ? rank : "");
  setText(slot(row, "name"), name);
  setText(slot(row, "about"), about.filter(Boolean).join(" · "));
  setText(slot(row, "amount"), place ? result : started_at ? chips(money) : "");
  slot(row, "amount").className = prize ? "good" : place ? "muted" : "";
  row.classList.toggle("is-you", id === you?.id);
  return [key, row];
}

/**
 * @param {Entrant} player
 * @param {boolean} hasTools whether the row unfolds into the host's buttons
 */
function newRow(player, hasTools) {
  const row = fromTemplate("entrant-template");
  if (!hasTools) return row;
  const tools = fromTemplate("entrant-tools-template", { mute: player.muted ? "Unmute" : "Mute" });
  tools.firstElementChild.append(row.firstElementChild);
  slot(tools, "mute").onclick = () => send({ type: "mute", player: player.id, on: !player.muted });
  slot(tools, "remove").onclick = () => remove(player);
  tools.ontoggle = () => tools.open && tools.scrollIntoView({ block: "nearest" });
  row.append(tools);
  return row;
}

/** @param {Tournament} view */
function showTables({ table_list, you }) {
  const others = table_list.filter(({ id }) => !location.pathname.includes(id));
  const items = others.map((table) => ({ ...table, isOwn: table.id === you?.table }));
  byId("tables-box").hidden = items.length === 0;
  showEach(byId("table-links"), items, ({ id, number, players, isOwn }) => {
    const texts = {
      name: isOwn ? "Your table" : `Table ${number}`,
      players: count(players, "player"),
    };
    // A player's own table must stay open, or they would miss their turn.
    const target = you?.table && location.pathname.includes(you.table) ? "_blank" : "";
    const link = fromTemplate("table-link-template", texts);
    return Object.assign(link, { href: `/tables/${id}/`, target });
  });
}

/** @param {Tournament} view */
function showPrizes({ prizes, prize_pool, status }) {
  const items = prizes.map((prize, index) => ({ name: ordinal(index + 1), amount: cash(prize) }));
  byId("prizes-box").hidden = !prize_pool || status === "finished";
  showEach(byId("prizes"), items, (texts) => fromTemplate("prize-template", texts));
}

/** @param {Tournament} view */
function showDeal(view) {
  const items = (view.deal ?? []).map(({ name, prize, agrees }) => ({
    name,
    amount: cash(prize),
    note: agrees ? "agrees" : "",
  }));
  byId("deal").hidden = !ownShare(view);
  showEach(byId("deal-shares"), items, (texts) => fromTemplate("prize-template", texts));
}
