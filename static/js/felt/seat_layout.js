// Where the seats go. A desktop has room for an oval, with the bets out on the felt. A phone, upright
// or on its side, has a ring of compact seats, each a box that holds its own cards and bet, so that
// nothing can cover anything else. More than ten seats stand in rows.
//
// Lengths are in em, as the style sheets draw them. No text in a compact seat is under 1 em.

/** @typedef {{width: number, height: number}} Size */
/** @typedef {[number, number]} Point from the middle of the scene, with y pointing down */

/**
 * @typedef {object} Layout
 * @property {string} classes
 * @property {number} font in px
 * @property {Point[]} points clockwise from the bottom or, in rows, in reading order
 * @property {Record<string, number>} lengths the scene's CSS variables
 */

const MOST_SEATS_IN_RING = 10;
const SMALLEST_FONT = 10;
const OVAL = { width: 65.5, height: 47.5, smallestFont: 11.6 };
const SEAT = { width: 8, height: 8.5, card: 2.2, tallestCard: 3.4, ownWidth: 14.2 };
const SEAT_IN_ROW = { width: 7.7, height: 4.65, card: 2.15, tallestCard: 4.2 };
// The height that the words and two boards need, by the room that the seats leave them.
const CENTRE = { betweenSeats: 17.4, acrossScreen: 17, sideways: 10.8, betweenRows: 6.2 };

// The left half, from the bottom up, in percent of the scene. The right half mirrors it.
// biome-ignore format: one table size a line
const LEFT_OF_OVAL = {
  2: [[50, 87.5], [50, 12.5]],
  3: [[50, 87.5], [9.5, 33]],
  4: [[50, 87.5], [9, 49], [50, 12.5]],
  5: [[50, 87.5], [9.5, 66], [26, 14]],
  6: [[50, 87.5], [9.5, 66], [9.5, 33], [50, 12.5]],
  7: [[50, 87.5], [22, 84], [9, 46], [32, 12.5]],
  8: [[50, 87.5], [22, 84], [9, 49], [22, 15], [50, 12.5]],
  9: [[50, 87.5], [27, 87], [9.5, 64], [9.5, 33], [37, 12.5]],
  10: [[50, 87.5], [27, 87], [9.5, 64], [9.5, 33], [28, 12.5], [50, 12.5]],
};

const clamp = (least, value, most) => Math.max(least, Math.min(value, most));

/**
 * The largest font at which a stage has this room, and the stage's size in em of that font. It keeps
 * a margin, unless that would make the text too small.
 * @param {Size} stage
 * @param {Size} room
 * @param {number} largestFont
 */
function fit(stage, room, largestFont) {
  const fontWith = (margin) =>
    Math.min(stage.width / (room.width + margin), stage.height / (room.height + margin));
  const margin = [1.2, 0.5].find((each) => fontWith(each) >= SMALLEST_FONT + each) ?? 0;
  const font = Math.min(fontWith(margin), largestFont);
  return { font, width: stage.width / font - margin, height: stage.height / font - margin };
}

/** Completes a ring. @param {Point[]} left */
function mirrored(left) {
  const right = left.filter(([x]) => x < 0).map(([x, y]) => [-x, y]);
  return [...left, ...right.reverse()];
}

/**
 * A centred row, from left to right.
 * @returns {Point[]}
 */
function row(length, pitch, y) {
  return Array.from({ length }, (_, column) => [(column - (length - 1) / 2) * pitch, y]);
}

/** @type {(stage: Size, count: number) => Layout} */
function oval(stage, count) {
  const room = fit(stage, OVAL, 24);
  const [width, height] = [Math.min(room.width, 74), Math.min(room.height, 49)];
  const left = LEFT_OF_OVAL[count].map(([x, y]) => [
    (width * (x - 50)) / 100,
    (height * (y - 50)) / 100,
  ]);
  return {
    classes: "is-oval",
    font: room.font,
    points: mirrored(left),
    lengths: { width, height },
  };
}

/**
 * A column of seats at each edge. The board lies across the screen if there is the height for
 * that, and between the columns if not.
 * @type {(stage: Size, count: number) => Layout}
 */
function upright(stage, count) {
  const eachSide = Math.floor((count - 1) / 2);
  const [above, below] = [Math.ceil(eachSide / 2) || 1, Math.floor(eachSide / 2) || 1];
  const rows = above + below;
  const least = {
    width: (eachSide > 1 ? 4 : 3.5) * SEAT.width,
    height: 2 * SEAT.height + CENTRE.betweenSeats,
  };
  const room = fit(stage, least, 19);
  const [width, height] = [Math.min(room.width, 38), Math.min(room.height, 56)];
  const spare = height - rows * SEAT.height - CENTRE.acrossScreen;
  const isAcross = spare >= 0;
  const growth = isAcross ? spare / (rows + 3) : (height - least.height) / 4;
  const card = clamp(SEAT.card, SEAT.card + growth, SEAT.tallestCard + (eachSide > 1 ? 0 : 0.8));
  const seat = SEAT.height + card - SEAT.card;

  const [edge, end] = [(width - SEAT.width) / 2, (height - seat) / 2];
  // Height that is still left over draws the columns away from the ends, round the table's curve.
  const leftOver = isAcross ? height - rows * seat - CENTRE.acrossScreen : 0;
  const lift = eachSide > 1 ? Math.min(leftOver / 2, 5.5) : 0;
  const drop = eachSide > 0 ? Math.min(leftOver - lift, lift || 8) : 0;
  const evenly = (at) => end - (2 * end * at) / (rows - 1);
  const atEnds = (at) =>
    at < below ? end - lift - at * seat : drop + (rows - 1 - at) * seat - end;
  const column = Array.from({ length: rows }, (_, at) => [-edge, (isAcross ? atEnds : evenly)(at)]);
  const hasTopSeat = count % 2 === 0;
  column[rows - 1][0] = Math.max(-edge, (hasTopSeat ? -9.8 : -6.5) - drop);
  const left = [[0, end], ...column.slice(rows - eachSide), ...(hasTopSeat ? [[0, -end]] : [])];
  return {
    classes: `is-compact is-upright${isAcross ? "" : " is-tight"}`,
    font: room.font,
    points: mirrored(left),
    lengths: {
      width,
      height,
      "seat-height": seat,
      "card-height": card,
      "own-width": 2 * SEAT.width,
      "centre-width": isAcross ? width - 4 : width - 2 * SEAT.width,
      "centre-height": height - (isAcross ? rows : 2) * seat - lift - drop,
      "centre-y": isAcross ? ((above - below) * seat + drop - lift) / 2 : 0,
    },
  };
}

/**
 * A row of seats above the board and a row below it.
 * @type {(stage: Size, count: number) => Layout}
 */
function sideways(stage, count) {
  const besideOwn = Math.floor((count - 1) / 4);
  const onTop = count - 1 - 2 * besideOwn;
  const least = {
    width: Math.max(SEAT.ownWidth + 2 * besideOwn * SEAT.width, 42),
    height: 2 * SEAT.height + CENTRE.sideways,
  };
  const room = fit(stage, least, 15);
  const [width, height] = [Math.min(room.width, 60), Math.min(room.height, 36)];
  const card = clamp(SEAT.card, SEAT.card + (height - least.height) / 3, SEAT.tallestCard);
  const seat = SEAT.height + card - SEAT.card;

  const end = (height - seat) / 2;
  const pitch = Math.min((width - SEAT.ownWidth) / 2 / besideOwn, 12);
  const beside = Array.from({ length: besideOwn }, (_, at) => [
    -SEAT.ownWidth / 2 - (at + 0.5) * pitch,
    end,
  ]);
  const top = row(onTop, Math.min((width - 1) / onTop, 14), -end).filter(([x]) => x <= 0);
  return {
    classes: "is-compact is-sideways",
    font: room.font,
    points: mirrored([[0, end], ...beside, ...top]),
    lengths: {
      width,
      height,
      "seat-height": seat,
      "card-height": card,
      "own-width": SEAT.ownWidth,
      "centre-width": width - 3,
      "centre-height": height - 2 * seat,
    },
  };
}

/**
 * As many rows above the board as below it.
 * @type {(stage: Size, count: number, eachSide: number) => Layout}
 */
function inRows(stage, count, eachSide) {
  const rows = 2 * eachSide;
  const columns = Math.ceil(count / rows);
  const least = {
    width: Math.max(columns, 3) * SEAT_IN_ROW.width + 0.6,
    height: rows * SEAT_IN_ROW.height + CENTRE.betweenRows,
  };
  const room = fit(stage, least, 14);
  const width = Math.min(room.width, Math.max(columns * 12, 30));
  const height = Math.min(room.height, rows * 8 + 15);
  const pitch = (width - 0.6) / columns;
  const rowHeight = SEAT_IN_ROW.height + (height - least.height) / (rows + 2.5);
  const card = Math.min(rowHeight - SEAT_IN_ROW.height + SEAT_IN_ROW.card, SEAT_IN_ROW.tallestCard);
  const centre = height - rows * rowHeight;
  const points = Array.from({ length: rows }, (_, at) => {
    const y = (at + 0.5) * rowHeight + (at < eachSide ? 0 : centre) - height / 2;
    return row(Math.ceil((count - at) / rows), pitch, y);
  });
  return {
    classes: `is-compact is-rows${centre < 9 ? " is-tight" : ""}`,
    font: room.font,
    points: points.flat(),
    lengths: {
      width,
      height,
      "seat-width": Math.min(pitch * 0.97, 9.2),
      "card-height": card,
      "centre-width": width - 1,
      "centre-height": centre,
    },
  };
}

/** @type {(stage: Size, count: number) => Layout} */
function bestLayout(stage, count) {
  const largest = (layouts) =>
    layouts.reduce((best, each) => (each.font > best.font ? each : best));
  if (count > MOST_SEATS_IN_RING) return largest([1, 2, 3].map((n) => inRows(stage, count, n)));
  const wide = oval(stage, count);
  if (wide.font >= OVAL.smallestFont && stage.width > 0.95 * stage.height) return wide;
  return largest([upright(stage, count), sideways(stage, count)]);
}

/**
 * @param {HTMLElement} element
 * @param {Record<string, number>} lengths
 */
function setLengths(element, lengths) {
  for (const [name, em] of Object.entries(lengths)) {
    element.style.setProperty(`--${name}`, `${em.toFixed(3)}em`);
  }
}

/**
 * Which way the middle of an oval lies from a seat, which is where its bet goes.
 * @param {Point} point
 * @param {number} width
 */
function sideOf([x, y], width) {
  if (Math.abs(x) > 0.3 * width) return x < 0 ? "left" : "right";
  return y < 0 ? "top" : "bottom";
}

/**
 * @param {HTMLElement} scene
 * @param {HTMLElement[]} seats from seat 1 on
 * @param {Size} stage in px
 * @param {number} nearest the seat to put at the bottom
 */
export function layOut(scene, seats, stage, nearest) {
  const count = seats.length;
  const { classes, font, points, lengths } = bestLayout(stage, count);
  scene.className = `scene always-dark ${classes}`;
  scene.style.cssText = `font-size: ${font}px`;
  setLengths(scene, lengths);
  const first = count <= MOST_SEATS_IN_RING ? nearest - 1 : 0;
  points.forEach(([x, y], index) => {
    const seat = seats[(first + index) % count];
    setLengths(seat, { x, y });
    seat.dataset.half = y > 0.01 ? "lower" : "upper";
    seat.dataset.side = sideOf([x, y], lengths.width);
  });
}
