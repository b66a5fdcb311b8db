// Where the seats go, on a wide screen and on a tall one. seats.css picks between the two.
// A point is [x, y] in percent of the scene. Seat 1 is at the bottom, and the rest go clockwise.

/** @typedef {[number, number]} Point */

const MOST_SEATS_ON_OVAL = 10;
const MOST_SEATS = 23;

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

/** @param {number} count the seats at the table */
export function fitsOval(count) {
  return count <= MOST_SEATS_ON_OVAL;
}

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
 * Rows in reading order, half of them above the board and half below.
 * @param {typeof SHAPES.wide} shape
 * @param {number} count
 * @returns {Point[]}
 */
function inRows({ columns, width, nearestRow, farthestRow }, count) {
  const rowsEachSide = Math.ceil(count / columns / 2);
  const isFull = count > columns * 2 * (Math.ceil(MOST_SEATS / columns / 2) - 1);
  const margin = isFull ? 0 : 3.5;
  const [near, far] = [nearestRow + margin, farthestRow - margin];
  const distances = Array.from({ length: rowsEachSide }, (_, row) =>
    rowsEachSide === 1 ? (near + far) / 2 : near + (row * (far - near)) / (rowsEachSide - 1),
  );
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

/**
 * @param {HTMLElement} element
 * @param {number} seat from 1
 * @param {number} count the seats at the table
 */
export function placeSeat(element, seat, count) {
  const isOval = fitsOval(count);
  for (const [name, shape] of Object.entries(SHAPES)) {
    const point = (isOval ? aroundOval : inRows)(shape, count)[seat - 1];
    const [betX, betY] = betOffset(name, isOval ? point : [50, point[1]]);
    element.style.setProperty(`--${name}-x`, `${point[0]}%`);
    element.style.setProperty(`--${name}-y`, `${point[1]}%`);
    element.style.setProperty(`--${name}-move-x`, `${betX}em`);
    element.style.setProperty(`--${name}-move-y`, `${betY}em`);
  }
}
