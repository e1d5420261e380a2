// Each player's card, with a row for each unit. The rows last for the whole game: a click
// is lost if its element is replaced between the press and the release.
const cards = [], rows = []; // for each player; its rows are a Map from the unit

const playerLabel = player =>
  players.length > 1 && !data.dump ? `P${player} ${data.names[player]}` : data.names[player];
const activeUnit = (frame, player, unit) => frame.sides[player].units?.find(active => active.unit === unit);

function unitsOf(frame, player) {
  if (drawing.units) return drawing.units(frame.scene, player);
  return (frame.sides[player].units ?? []).map(({ unit }) => ({ unit, badge: unit }));
}

function newRow(player, unit) {
  const row = html("div", { class: "unit", role: "button", tabindex: 0, id: `unit-${player}-${unit}` });
  row.onclick = () => change({ selected: isSelected(player, unit) ? null : { player, unit } });
  row.onkeydown = event => { if (event.key === "Enter") row.click(); };
  return row;
}

function setUpPlayers() {
  for (const player of players) {
    const units = new Set(data.frames.flatMap(frame => unitsOf(frame, player).map(({ unit }) => unit)));
    rows[player] = new Map([...units].sort((a, b) => a - b).map(unit => [unit, newRow(player, unit)]));
    const measure = html("span", { class: "measure" });
    const forfeit = html("p", { class: "notice" }, "Forfeits: ", data.results[player].fault);
    cards[player] = { measure, forfeit };
    byId("sides").append(html("section", { class: `side card side${player}` },
      html("h3", { class: data.names[player].length > 28 ? "long" : "" },
        html("bdi", {}, playerLabel(player)), players.length > 1 && measure),
      [...rows[player].values()], forfeit));
  }
}

function showRow(row, shown, active, width) {
  const { played, asked } = active ?? {};
  row.classList.toggle("gone", Boolean(shown.gone));
  redraw(row,
    sketch("span", { class: "badge" }, shown.badge),
    sketch("div", { class: "status" },
      shown.level !== undefined && sketch("span", { class: "gauge", style: `--level:${100 * shown.level}%` }),
      sketch("span", { class: "amount" }, shown.amount),
      sketch("bdi", { class: "order" }, played),
      asked && sketch("bdi", { class: asked === played ? "advice agrees" : "advice" }, asked),
      shown.message && sketch("bdi", { class: "message" }, shown.message)),
    hasOptions && sketch("div", { class: "choices" }, active && chips(active, width)));
}

function showPlayers(index, width) {
  const frame = data.frames[index];
  for (const player of players) {
    const units = unitsOf(frame, player), { measure, forfeit } = cards[player];
    for (const [unit, row] of rows[player]) {
      const shown = units.find(other => other.unit === unit) ?? { badge: unit, gone: true };
      setPressed(row, isSelected(player, unit));
      showRow(row, shown, activeUnit(frame, player, unit), width);
    }
    redraw(measure, frame.sides[player].measure);
    forfeit.hidden = index + 1 !== data.results[player].faultTurn;
  }
}

