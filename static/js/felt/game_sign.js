// What is printed on the felt: the game, the stakes, what is special about this hand, and what the
// next hand brings.

import { byId, inElement, setText, showEach, showText } from "../shared/dom.js";
import { dollars, shortDollars } from "../shared/format.js";
import { rulesOf } from "../shared/view.js";

/** @import { Stakes, Table } from "../shared/types.js" */

const MOST_IN_FULL = 9999;

/** @param {{rules: string, title: string}} game a table, or its next game */
export function gameTitle(game) {
  const { has_blinds, label } = rulesOf(game);
  return has_blinds ? game.title : label;
}

/** "$1/$2" or "$1/$2, ante $1". @param {Stakes} stakes */
function stakesText({ small_blind, big_blind, ante, big_blind_ante }) {
  const text = (amount) => (amount > MOST_IN_FULL ? shortDollars(amount) : dollars(amount));
  const blinds = [small_blind, big_blind].filter(Boolean).map(text).join("/");
  return ante
    ? `${blinds}, ${big_blind_ante ? "BB\u00a0ante" : "ante"}\u00a0${text(ante)}`
    : blinds;
}

/** @param {Table} table */
function stakesOf(table) {
  return rulesOf(table).has_blinds ? (table.stakes ?? table.levels[0]) : null;
}

/** What sets this hand apart, such as "Bomb pot" or "Straddle $4". @param {Table} table */
export function specialsOf({ bomb_pot, ran_twice, rabbit_cards, rounds }) {
  const straddle = rounds[0]?.actions.find(({ action }) => action === "straddle");
  return [
    bomb_pot && "Bomb pot",
    straddle && (straddle.amount ? `Straddle ${dollars(straddle.amount)}` : "Straddle"),
    ran_twice && "Run twice",
    rabbit_cards && "Rabbit hunt",
  ].filter(Boolean);
}

/** How the next hand differs, such as "Next hand: bomb pot, Omaha". @param {Table} table */
export function nextHand(table) {
  const next = table.next_game;
  if (!next) return "";
  const [stakes, now] = [stakesText(next.stakes), stakesOf(table)];
  const changes = [
    next.bomb_pot_ante &&
      !(table.bomb_pot && table.bomb_pot_every === 1) &&
      `${dollars(next.bomb_pot_ante)} bomb pot`,
    next.title !== table.title && next.title,
    !(now && stakes === stakesText(now)) && `blinds ${stakes}`,
  ].filter(Boolean);
  return changes.length > 0 ? `Next hand: ${changes.join(", ")}` : "";
}

/** In a sit-and-go, "$2/$4 in 3 hands". @param {Table} table */
function nextLevel({ levels, game, status, tournament }) {
  if (tournament?.next_stakes && status !== "finished") {
    return `Next level: ${stakesText({ ...tournament.next_stakes, ante: 0 })}`;
  }
  const next = levels.find((level) => level.from_game > Math.max(1, game));
  if (!next || status === "finished") return "";
  const hands = next.from_game - Math.max(1, game);
  return `Next: ${stakesText({ ...next, ante: 0 })} in ${hands} hand${hands === 1 ? "" : "s"}`;
}

/**
 * While there is no board, the game's name stands large in its place.
 * @param {Table} table
 * @param {boolean} isNewGame whether the hand before this one was of another game
 */
export function showGameSign(table, isNewGame) {
  const [stakes, change] = [stakesOf(table), nextHand(table)];
  const hasBoard = table.board.length > 0 || Boolean(table.rabbit_cards);
  byId("scene").dataset.rules = table.rules;
  byId("scene").toggleAttribute("data-bomb-pot", Boolean(table.bomb_pot));
  byId("centre").classList.toggle("has-board", hasBoard);
  byId("centre").classList.toggle("is-new-game", isNewGame);
  setText(byId("game-title"), gameTitle(table));
  // A word such as "Hi-Lo" must not break at its hyphen.
  showEach(byId("sign-title"), gameTitle(table).split(/(?= )/), inElement("span"));
  byId("sign-news").hidden = !isNewGame;
  showText(byId("blinds"), stakes ? `Blinds ${stakesText(stakes)}` : "");
  showEach(byId("specials"), specialsOf(table), inElement("b"));
  showText(byId("next-up"), change || nextLevel(table));
  byId("next-up").classList.toggle("is-change", Boolean(change));
}
