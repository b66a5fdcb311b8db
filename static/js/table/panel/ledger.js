// The money that came to the table and left it. It is fetched only while its tab is open.

import { byId, stamp } from "../../shared/dom.js";
import { fetchJson } from "../../shared/fetch.js";
import { dollars } from "../../shared/format.js";
import { isShutOut } from "../../shared/view.js";

/** @import { View } from "../../shared/types.js" */

const KINDS = { buy_in: "sat down", rebuy: "rebought", top_up: "topped up", cash_out: "left" };

export class Ledger {
  #list = byId("ledger");
  #url;
  /** Every new entry comes with a notice in the chat, so its count says when to look. */
  #chatLines = -1;

  /** @param {string} tableId */
  constructor(tableId) {
    this.#url = `/api/tables/${tableId}/ledger/`;
  }

  /** @param {View} view */
  show(view) {
    if (isShutOut(view) || view.table.chat_lines === this.#chatLines) return;
    this.#chatLines = view.table.chat_lines;
    this.#catchUp();
  }

  async #catchUp() {
    const page = await fetchJson(`${this.#url}?after=${this.#list.children.length}`);
    if (!page) this.#chatLines = -1;
    for (const { number, game, name, kind, amount } of page?.entries ?? []) {
      if (number <= this.#list.children.length) continue;
      const what = game ? `${KINDS[kind]}, game ${game}` : KINDS[kind];
      this.#list.prepend(stamp("ledger-entry-template", { name, what, amount: dollars(amount) }));
    }
    if (page?.entries.length) this.#catchUp();
  }
}
