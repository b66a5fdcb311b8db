// The chart of money by game. The server draws it, and it is fetched only while its tab is open.

import { byId } from "../../shared/dom.js";
import { lastFinished } from "../../shared/view.js";

/** @import { Table } from "../../shared/types.js" */

const LEAST_MS_BETWEEN = 1000;

export class MoneyChart {
  #holder = byId("money-chart");
  #wanted = 0;
  #shown = 0;
  #isLoading = false;

  /** @param {Table} table */
  async show(table) {
    this.#wanted = lastFinished(table);
    if (this.#isLoading) return;
    this.#isLoading = true;
    while (this.#shown !== this.#wanted) {
      const game = this.#wanted;
      const response = await fetch(this.#holder.dataset.url).catch(() => null);
      if (!response?.ok) break;
      const { body } = new DOMParser().parseFromString(await response.text(), "text/html");
      this.#holder.replaceChildren(...body.children);
      this.#shown = game;
      await new Promise((done) => setTimeout(done, LEAST_MS_BETWEEN));
    }
    this.#isLoading = false;
  }
}
