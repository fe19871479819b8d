// Where each place lies on a table of a given size. Lengths are in widths of a card, unless in pixels.

export const TALL = 1.4, SPREAD = 0.36;
const PITCH = 1.1, GAP = 0.14, AISLE = 0.3;
// How much of a covered card shows: with space to spare, as planned for, at the least, and for entering.
const FAN = 0.37, PLANNED_FAN = 0.3, LEAST_FAN = 0.29, OPEN_FAN = 0.4, BACK = 0.36;
const LABEL = 16, EDGE = 4, WIDEST = 118, AMPLE = 64, NARROWEST = 42, SMALLEST = 30, FINGER = 24; // Pixels.
const SHORT = 4; // Cards.

/** Does it show all its cards, down the table? An open table shows every pile so, but for the foundations. */
export const fans = (place) => place.kind === "column" || Boolean(place.fans);

const widthOf = (place) => PITCH + ((place.spread ?? 1) - 1) * SPREAD;
const spanOf = (row) => row.reduce((sum, place) => sum + widthOf(place), 0);
const widest = (rows) => Math.max(0, ...rows.map(spanOf));

function inRows(places, count) {
  const each = Math.ceil(places.length / count);
  return Array.from({ length: count }, (_, n) => places.slice(n * each, (n + 1) * each)).filter((row) => row.length);
}

// Each way to arrange the places. `merit` is how much of its cards' size counts, since players expect the first.
function* arrangements(places) {
  const homes = places.filter((place) => place.kind === "home");
  const spare = places.filter((place) => !homes.includes(place) && !fans(place));
  // Players of games with a stock, such as Spider, are used to ten narrow columns side by side.
  const stock = places.find((place) => place.kind === "stock"), fewest = !stock ? 5 : fans(stock) ? 7 : 6;
  for (const count of [1, 2, 3]) {
    const columns = inRows(places.filter(fans), count), merit = count > 1 ? 0.85 : 1;
    if (count > 1 && columns[0].length < fewest) return;
    yield { above: [[spare, homes]], left: [], right: [], columns, merit };
    for (const rows of spare.length ? [1, 2, 3] : []) {
      yield { above: [[[], homes], ...inRows(spare, rows).map((row) => [row, []])], left: [], right: [], columns, merit: merit * 0.9 };
    }
    for (const high of [2, 4]) {
      yield { above: [], left: inRows(spare, high), right: inRows(homes, high), columns, merit: merit * 0.92 };
    }
  }
}

function sized(way, depth, width, height) {
  const side = (rows) => (rows.length ? widest(rows) + AISLE : 0);
  const middle = Math.max(widest(way.columns), ...way.above.map(([spare, homes]) => spanOf([...spare, ...homes])));
  const across = side(way.left) + middle + side(way.right);
  const fitting = (rows, fanned) => (height - 2 * EDGE - rows * LABEL) / (rows * (TALL + GAP) + fanned);
  const byWidth = Math.min((width - 2 * EDGE) / across, WIDEST);
  const fits = Math.min(
    byWidth,
    fitting(way.above.length + way.columns.length, way.columns.length * (depth - 1) * PLANNED_FAN),
    fitting(Math.max(way.left.length, way.right.length, 1), 0),
  );
  // Rather than shrink the cards past reading, the table scrolls. Short columns are better seen all at once.
  const card = Math.floor(Math.max(fits, Math.min(byWidth, depth > SHORT ? NARROWEST : SMALLEST)));
  // Once the cards are ample, more size only settles a tie. Those too narrow to read count for less.
  const merit = way.merit * Math.min(fits, AMPLE) * Math.min(card / NARROWEST, 1) + fits / 1000;
  return { ...way, card, across, middle, inset: side(way.left), merit };
}

/**
 * The cards' width, the table's height, and for each place {x, y, fan, back}, all in pixels.
 * The width depends on `depth`, the cards that a column is planned for, so it stays the same all through a game.
 * `covered(place)` gives how many cards are covered in a column now, as [face down, face up].
 */
export function layOut({ places, depth, open, playable, plannedHeight }, width, height, covered) {
  const ways = [...arrangements(places)].map((way) => sized(way, depth, width, plannedHeight));
  const way = ways.reduce((best, each) => (each.merit > best.merit ? each : best)), { card } = way;
  // Spare width goes between the piles, up to a point.
  const unit = Math.min((width - 2 * EDGE) / way.across, 1.14 * card), rowHeight = LABEL + (TALL + GAP) * card;
  const left = (width - way.across * unit) / 2, spots = new Map();
  const put = (row, from, y) => {
    row.forEach((place, n) => {
      const x = left + (from + spanOf(row.slice(0, n)) + PITCH / 2) * unit - card / 2;
      spots.set(place.id, { x: Math.round(x), y: Math.round(y + LABEL), fan: 0, back: 0 });
    });
  };
  way.left.forEach((row, n) => put(row, 0, EDGE + n * rowHeight));
  way.right.forEach((row, n) => put(row, way.across - spanOf(row), EDGE + n * rowHeight));
  way.above.forEach(([spare, homes], n) => {
    put(spare, 0, EDGE + n * rowHeight);
    put(homes, way.across - spanOf(homes), EDGE + n * rowHeight);
  });

  let y = EDGE + way.above.length * rowHeight;
  const loosest = Math.max((open ? OPEN_FAN : FAN) * card, Math.min(FINGER, 0.56 * card));
  const fansOf = (place) => covered(place)[0] * BACK + covered(place)[1];
  const needs = way.columns.map((row) => Math.max(...row.map(fansOf)) * (open && playable ? OPEN_FAN : LEAST_FAN) * card);
  way.columns.forEach((row, n) => {
    const later = needs.slice(n + 1), free = height - EDGE - y - (later.length + 1) * rowHeight;
    const share = Math.min(free / (later.length + 1), free - later.reduce((sum, need) => sum + need, 0));
    const space = Math.max(needs[n], later.length ? Math.min(share, depth * loosest) : share);
    put(row, way.inset + (way.middle - widest(way.columns)) / 2, y);
    for (const place of row) {
      const fan = Math.min(loosest, space / (fansOf(place) || 1));
      Object.assign(spots.get(place.id), { fan, back: fan * BACK, space });
    }
    y += rowHeight + space;
  });
  const sides = EDGE + Math.max(way.left.length, way.right.length) * rowHeight;
  return { card, spots, height: Math.floor(Math.max(y, sides)) };
}
