// The community cards: one board or two, and the cards of a rabbit hunt.

import { highlight, showCards } from "../shared/cards.js";
import { byId, slot } from "../shared/dom.js";
import { capitalised } from "../shared/format.js";
import { boardName } from "../shared/hand_names.js";
import { rulesOf } from "../shared/view.js";

/** @import { Share } from "./showdown.js" */
/** @import { Table } from "../shared/types.js" */

const HOLDERS = [byId("board"), byId("second-board")];

/**
 * @param {Table} table
 * @param {?Share} share
 * @returns {HTMLElement[]} the cards that are new
 */
export function showBoards(table, share) {
  const boards = table.boards ?? [table.board];
  const size = rulesOf(table).board_cards || 5;
  byId("scene").dataset.boards = String(boards.length);
  byId("boards").style.setProperty("--board-cards", String(size));
  return HOLDERS.flatMap((holder, index) => {
    const board = holder.parentElement;
    const name = boards.length > 1 ? capitalised(boardName(table, index)) : "Community cards";
    const rabbit = table.rabbit_cards?.[index] ?? [];
    holder.setAttribute("aria-label", name);
    for (const [at, place] of [...board.firstElementChild.children].entries()) {
      place.hidden = at >= size;
    }
    board.hidden = index >= boards.length;
    board.classList.toggle("is-aside", share?.cards.size > 0 && share.board !== index);
    slot(board, "rabbit").hidden = rabbit.length === 0;
    const dealt = showCards(holder, boards[index] ?? []);
    highlight(holder, share?.board === index ? share.cards : new Set());
    return [...dealt, ...showCards(slot(board, "rabbit"), rabbit)];
  });
}

export function clearBoards() {
  for (const holder of HOLDERS) holder.replaceChildren();
}
