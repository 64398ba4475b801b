// The numbered cells of an answer.

function drawPin(position, text, colour = ALARM) {
  at(position, 26, () => {
    shape(text ? circle(34) : "M-54 -54H54V54H-54z", text && colour, text ? 0xffffff : colour, 8);
    label(text, 0xffffff);
  });
}

// For each spot in turn, finds the nearest position where a badge covers no spot and no earlier badge, or null.
function placeBadges(spots, width) {
  const taken = [...spots];
  const isFree = ([x, y]) => Math.min(x, y, canvas.clientWidth - x, canvas.clientHeight - y) >= width / 2 && taken.every((other) => Math.hypot(x - other[0], y - other[1]) >= width);
  return spots.slice(0, 200).map(([x, y]) => {
    for (let tried = 0; tried < 60; tried++) {
      const [angle, far] = [((tried - 2) * Math.PI) / 6, width * (1.3 + Math.floor(tried / 12))];
      const place = [x + far * Math.cos(angle), y + far * Math.sin(angle)];
      if (!isFree(place)) continue;
      taken.push(place);
      return place;
    }
    return null;
  });
}

// Skips are many and matter least, so they are only dots.
const showsSkips = () => shown.pinsAre === "skips";

// A badge is drawn on its cell if that is large enough. Otherwise the cell is circled, with a line to the badge.
function drawPins() {
  const spotOf = ({ at: [row, col] }) => [(col + 0.5 - view.x) * view.zoom, (row + 0.5 - view.y) * view.zoom];
  const inSight = ([x, y]) => x >= 0 && y >= 0 && x <= canvas.clientWidth && y <= canvas.clientHeight;
  const aside = shown.pins.filter((pin) => pin.label && !showsSkips() && view.zoom < 20 && inSight(spotOf(pin)));
  const places = placeBadges(aside.map(spotOf), 22);
  const radius = Math.max(view.zoom * 0.75, 7);
  aside.forEach((pin, i) => {
    const [x, y] = spotOf(pin);
    const angle = places[i] ? Math.atan2(places[i][1] - y, places[i][0] - x) : 0;
    context.beginPath();
    context.arc(x, y, radius, angle, angle + 2 * Math.PI);
    if (places[i]) context.lineTo(...places[i]);
    for (const [colour, lineWidth] of [[0xffffff, 4], [pin.colour, 2]]) Object.assign(context, { strokeStyle: css(colour), lineWidth }).stroke();
  });
  places.forEach((place, i) => place && drawPin([place[1] / view.zoom + view.y - 0.5, place[0] / view.zoom + view.x - 0.5], aside[i].label, aside[i].colour));
  for (const pin of [...shown.pins].reverse()) {
    if (showsSkips()) at(pin.at, 12, () => shape(circle(13), pin.colour, 0xffffff, 4));
    else if (!pin.label || view.zoom >= 20) drawPin(pin.at, pin.label, pin.colour);
  }
  canvas.dataset.badges = JSON.stringify(places);
}
