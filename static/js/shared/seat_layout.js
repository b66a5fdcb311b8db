// Where the seats go on a wide stage, a tall one, and a low one such as a phone on its side.
// A point is [x, y] in percent of the scene. Up to ten seats go clockwise from the viewer's own,
// which is at the bottom. More seats stand in rows, in reading order.

import { RULES } from "./view.js";

/** @typedef {[number, number]} Point */

const MOST_SEATS_ON_OVAL = 10;
const MOST_SEATS = 23;
const MOST_SEATS_WITH_LARGE_CARDS = { oval: 6, grid: 12 };
// In em, as scene.css and seats.css draw them.
const WIDE = { width: 66, height: 48.9, smallestFont: 9 };
const HAS_MANY_CARDS = RULES.hole_cards > 2;
const LOW = {
  row: 5.75,
  centre: 8.4,
  ...(HAS_MANY_CARDS ? { column: 10, mostColumns: 3 } : { column: 7.2, mostColumns: 6 }),
};

// `oval` is the left half, from the bottom up, by the number of seats. The right half mirrors it.
// biome-ignore format: one table size a line
const SHAPES = {
  wide: {
    columns: 6, width: 91, nearestRow: 20.5, farthestRow: 37,
    oval: {
      2: [[50, 87.5], [50, 12.5]],
      3: [[50, 87.5], [13, 28]],
      4: [[50, 87.5], [8.5, 49], [50, 12.5]],
      5: [[50, 87.5], [10.5, 66], [26, 14]],
      6: [[50, 87.5], [12, 71], [12, 28], [50, 12.5]],
      7: [[50, 87.5], [22, 84], [8.5, 46], [32, 12.5]],
      8: [[50, 87.5], [22, 84], [8.5, 49], [22, 15], [50, 12.5]],
      9: [[50, 87.5], [28, 87], [9, 63], [13, 27], [37, 12.5]],
      10: [[50, 87.5], [29, 87.5], [9.5, 66], [9.5, 33], [29, 12.5], [50, 12.5]],
    },
  },
  tall: {
    columns: 4, width: 98, nearestRow: 15.4, farthestRow: 41.8,
    oval: {
      2: [[50, 88.5], [50, 11.5]],
      3: [[50, 88.5], [15.5, 24]],
      4: [[50, 88.5], [15, 27.5], [50, 11.5]],
      5: [[50, 88.5], [15, 73], [17, 22]],
      6: [[50, 88.5], [15, 73], [15, 27.5], [50, 11.5]],
      7: [[50, 90], [15, 70], [15, 31.5], [31, 10]],
      8: [[50, 90], [15, 70], [15, 32.5], [16, 15], [50, 9]],
      9: [[50, 91], [16, 86], [15, 68.5], [15, 31.5], [31, 10]],
      10: [[50, 91], [16, 86], [15, 68.5], [15, 32.5], [16, 15], [50, 9]],
    },
  },
};

/**
 * @param {typeof SHAPES.wide} shape
 * @param {number} count
 * @returns {Point[]}
 */
function aroundOval({ oval }, count) {
  const right = oval[count].filter(([x]) => x < 50).map(([x, y]) => [100 - x, y]);
  return [...oval[count], ...right.reverse()];
}

/**
 * @param {typeof SHAPES.wide} shape
 * @param {number} count
 * @returns {Point[]}
 */
function inGrid({ columns, width, nearestRow, farthestRow }, count) {
  const rowsEachSide = Math.ceil(count / columns / 2);
  const isFull = count > columns * 2 * (Math.ceil(MOST_SEATS / columns / 2) - 1);
  const margin = isFull ? 0 : 3.5;
  const [near, far] = [nearestRow + margin, farthestRow - margin];
  const distances = Array.from({ length: rowsEachSide }, (_, row) =>
    rowsEachSide === 1 ? (near + far) / 2 : near + (row * (far - near)) / (rowsEachSide - 1),
  );
  return inRows(distances, width, count);
}

/**
 * Uses as few rows as will do, and makes the scene just high enough for them.
 * @param {HTMLElement} scene
 * @param {number} count
 * @returns {Point[]}
 */
function inLowRows(scene, count) {
  const rowsEachSide = Math.ceil(count / LOW.mostColumns / 2);
  const height = 2 * rowsEachSide * LOW.row + LOW.centre;
  scene.style.setProperty("--height", String(height));
  scene.style.setProperty("--width", String(Math.ceil(count / rowsEachSide / 2) * LOW.column));
  const distanceOf = (_, row) => (100 * (LOW.centre / 2 - 0.3 + (row + 0.5) * LOW.row)) / height;
  const distances = Array.from({ length: rowsEachSide }, distanceOf);
  return count > MOST_SEATS_ON_OVAL ? inRows(distances, 96, count) : inRing(distances, 96, count);
}

/**
 * Clockwise from the middle of the bottom row. The outer rows are full, and an inner row has a seat
 * at each end.
 * @param {number[]} distances of the rows from the board, nearest first
 * @param {number} width
 * @param {number} count
 * @returns {Point[]}
 */
function inRing(distances, width, count) {
  const inner = distances.slice(0, -1);
  const inOuterRows = count - 4 * inner.length;
  const rows = inRows(distances.slice(-1), width, inOuterRows).map(([x, y]) => [100 - x, 100 - y]);
  const [bottom, top] = [rows.filter(([, y]) => y > 50), rows.filter(([, y]) => y < 50).reverse()];
  const left = inner
    .flatMap((distance) => [50 + distance, 50 - distance])
    .map((y) => [bottom.at(-1)[0], y]);
  const right = left.map(([x, y]) => [100 - x, 100 - y]);
  const middle = Math.floor(bottom.length / 2);
  return [...bottom.slice(middle), ...left, ...top, ...right, ...bottom.slice(0, middle)];
}

/**
 * Rows in reading order, at each of these distances above the board and below it.
 * @param {number[]} distances
 * @param {number} width
 * @param {number} count
 * @returns {Point[]}
 */
function inRows(distances, width, count) {
  const rows = [...distances.map((each) => -each).reverse(), ...distances];
  const columnWidth = width / Math.ceil(count / rows.length);
  return rows.flatMap((distance, row) => {
    const length = Math.ceil((count - row) / rows.length);
    return Array.from({ length }, (_, column) => [
      50 + (column - (length - 1) / 2) * columnWidth,
      50 + distance,
    ]);
  });
}

/**
 * Where a seat's bet lies, in em from the seat: towards the middle of the felt.
 * @param {string} shape
 * @param {Point} point
 * @returns {Point}
 */
function betOffset(shape, [x, y]) {
  const [inwards, down] = [Math.sign(50 - x), Math.sign(50 - y)];
  const isAtSide = Math.abs(50 - x) > 30;
  if (shape === "wide") return isAtSide ? [8 * inwards, (50 - y) / 12] : [(50 - x) / 7, 6.8 * down];
  if (!isAtSide) return [(50 - x) / 9, 5.9 * down];
  const isInCorner = Math.abs(50 - y) > 30;
  return isInCorner ? [6.1 * inwards, 3.35 * down] : [6.3 * inwards, 1.6 * down];
}

/** @param {{width: number, height: number}} stage */
function shapeOf({ width, height }) {
  if (width / height < 0.95) return "tall";
  return Math.min(width / WIDE.width, height / WIDE.height) < WIDE.smallestFont ? "low" : "wide";
}

/**
 * @param {HTMLElement} scene
 * @param {HTMLElement[]} seats from seat 1 on
 * @param {{width: number, height: number}} stage
 * @param {number} nearest the seat to put at the bottom
 */
export function layOut(scene, seats, stage, nearest) {
  const [count, shape] = [seats.length, shapeOf(stage)];
  const isOval = count <= MOST_SEATS_ON_OVAL && shape !== "low";
  const layout = isOval ? "oval" : "grid";
  const isRoomy = count <= MOST_SEATS_WITH_LARGE_CARDS[layout];
  scene.className = `scene is-${shape} is-${layout}${isRoomy ? " is-roomy" : ""}`;
  scene.classList.toggle("has-many-cards", HAS_MANY_CARDS);
  scene.style.setProperty("--hole-cards", String(RULES.hole_cards));

  const place = isOval ? aroundOval : inGrid;
  const points = shape === "low" ? inLowRows(scene, count) : place(SHAPES[shape], count);
  const first = count <= MOST_SEATS_ON_OVAL ? nearest - 1 : 0;
  points.forEach(([x, y], index) => {
    const { style } = seats[(first + index) % count];
    const [betX, betY] = betOffset(shape, [isOval ? x : 50, y]);
    Object.assign(style, { left: `${x}%`, top: `${y}%` });
    style.setProperty("--move-x", `${betX}em`);
    style.setProperty("--move-y", `${betY}em`);
  });
}
