// The equity calculator. The server reads the ranges and works out the odds.

import { copy } from "../shared/clipboard.js";
import { byId, onClick, readJson, setText, showText, slot } from "../shared/dom.js";
import { Holding } from "./holding.js";
import { Picker } from "./picker.js";

/** @import { Answer } from "./types.js" */

const PAUSE_BEFORE_ASKING_MS = 300;
const TOO_LONG = "That is too long for a link. The odds command takes longer ranges.";

const setup = readJson("setup");
const [rules, board, dead, link] = /** @type {HTMLInputElement[]} */ (
  ["rules", "board", "dead", "link"].map(byId)
);
const range = new Picker(byId("range"), (name, isOn) => paint([name], isOn), { paints: true });
const deck = new Picker(byId("deck"), pickCard, { paints: false });
/** @type {Holding[]} */
const holdings = [];
/** The hand that the grid paints. @type {Holding} */
let chosen;
/** @type {string[]} */
let boardCards = [];
/** Whether `boardCards` is all that the board's text says. */
let isBoardRead = !board.value;
/** @type {number | undefined} */
let timer;
let isAsking = false;

function query() {
  const fields = [
    ["rules", rules.value],
    ...holdings.map(({ input }) => ["hand", input.value]),
    ...[board, dead].filter(({ value }) => value).map(({ id, value }) => [id, value]),
  ];
  return new URLSearchParams(fields).toString();
}

function draw() {
  const { has_ranges, values, most_hands } = setup.games[rules.value];
  for (const [index, each] of holdings.entries()) {
    each.place(index + 1, { isChosen: each === chosen, isRemovable: holdings.length > 2 });
  }
  byId("add").setAttribute("aria-disabled", String(holdings.length >= most_hands));
  byId("painter").hidden = !has_ranges;
  setText(byId("painting"), `Hand ${holdings.indexOf(chosen) + 1}`);
  range.show((name) => chosen.cells[name]?.[0] ?? 0, values);
  deck.show((name) => Number(boardCards.includes(name)), values);
  link.value = `${setup.link}?${query()}`;
}

/** Old figures are dimmed until the new ones come. */
function changed() {
  draw();
  setText(byId("copy"), "Copy link");
  byId("hands").setAttribute("aria-busy", "true");
  clearTimeout(timer);
  timer = setTimeout(ask, PAUSE_BEFORE_ASKING_MS);
}

/** Asks one question at a time, and drops an answer if its question has changed since. */
async function ask() {
  if (isAsking) return;
  isAsking = true;
  const asked = query();
  const answer = asked.length > setup.longest ? { problem: TOO_LONG } : await fetchAnswer(asked);
  isAsking = false;
  if (asked === query()) show(answer);
  else changed();
}

/**
 * @param {string} asked
 * @returns {Promise<Partial<Answer> & {mayRetry?: boolean}>}
 */
async function fetchAnswer(asked) {
  try {
    const response = await fetch(`answer/?${asked}`);
    const found = await response.json();
    return response.ok ? found : { problem: found.message, mayRetry: true };
  } catch {
    return { problem: "The site cannot be reached.", mayRetry: true };
  }
}

/** @param {Partial<Answer> & {mayRetry?: boolean}} answer */
function show(answer) {
  for (const [index, each] of holdings.entries()) {
    if (answer.hands) each.read(answer.hands[index]);
    each.showEquity(answer.hands?.[index] ?? {});
  }
  for (const field of [board, dead]) {
    const problem = answer[field.id]?.problem ?? "";
    field.setAttribute("aria-invalid", String(Boolean(problem)));
    showText(byId(`${field.id}-problem`), problem);
  }
  boardCards = answer.board?.cards ?? boardCards;
  isBoardRead ||= Boolean(answer.board?.cards);
  setText(byId("note"), answer.note ?? "");
  setText(byId("problem"), answer.problem ?? "");
  setText(byId("summary"), summaryOf(answer));
  byId("retry").hidden = !answer.mayRetry;
  byId("hands").setAttribute("aria-busy", "false");
  if (query().length <= setup.longest) history.replaceState(null, "", `?${query()}`);
  draw();
}

/** One line, for a screen reader, and for a phone that has scrolled on. @param {Partial<Answer>} answer */
function summaryOf({ hands = [], board, dead, problem, note }) {
  if (hands[0]?.equity) return hands.map(({ equity }, at) => `${at + 1}: ${equity}`).join(" · ");
  return problem ?? note ?? [...hands, board, dead].find((each) => each.problem).problem;
}

/**
 * @param {string[]} names
 * @param {boolean} isOn
 */
function paint(names, isOn) {
  chosen.paint(names, isOn);
  changed();
}

/**
 * On a full board, another card takes the last one's place.
 * @param {string} card
 * @param {boolean} isOn
 */
function pickCard(card, isOn) {
  const others = boardCards.filter((each) => each !== card);
  const room = setup.games[rules.value].board_cards;
  boardCards = isOn ? [...others.slice(0, room - 1), card] : others;
  board.value = isBoardRead || !isOn ? boardCards.join(" ") : `${board.value} ${card}`;
  changed();
}

/** @param {Holding} holding */
function choose(holding) {
  chosen = holding;
  draw();
}

/** @param {string} text */
function addHolding(text) {
  const holding = new Holding(text);
  holding.input.addEventListener("input", changed);
  holding.input.addEventListener("focus", () => choose(holding));
  slot(holding.element, "choose").addEventListener("click", () => choose(holding));
  slot(holding.element, "remove").addEventListener("click", () => remove(holding));
  holdings.push(holding);
  byId("hands").append(holding.element);
  return holding;
}

/** @param {Holding} holding */
function remove(holding) {
  holdings.splice(holdings.indexOf(holding), 1);
  holding.element.remove();
  if (holding === chosen) chosen = holdings[0];
  byId("add").focus();
  changed();
}

onClick("add", () => {
  if (holdings.length >= setup.games[rules.value].most_hands) return;
  chosen = addHolding("random");
  changed();
});
onClick("fill", () => {
  chosen.clear();
  paint(range.names, true);
});
onClick("clear", () => {
  chosen.clear();
  changed();
});
onClick("retry", changed);
onClick("copy", () => {
  link.select();
  copy(link.value, byId("copy"));
});
for (const field of [rules, board, dead]) field.addEventListener("input", changed);
board.addEventListener("input", () => {
  isBoardRead = false;
});
addEventListener("online", changed);

[chosen] = setup.hands.map(addHolding);
draw();
ask();
