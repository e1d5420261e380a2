// Each player's card, with a row for each unit or decision. The rows last for the whole game: a click
// is lost if its element is replaced between the press and the release.
const cards = [], rows = []; // for each player; its rows are a Map from the unit

const playerLabel = player =>
  players.length > 1 && !data.dump ? `P${player} ${data.names[player]}` : data.names[player];
const activeUnit = (frame, player, unit) => frame.sides[player].units?.find(active => active.unit === unit);

function unitsOf(frame, player) {
  const drawn = drawing.units?.(frame.scene, player) ?? [];
  const others = (frame.sides[player].units ?? []).filter(({ unit }) => !drawn.some(other => other.unit === unit));
  return [...drawn, ...others.filter(hasNews).map(({ unit }) => plainRow(unit))];
}

// A decision that gives no order, such as a plan, leaves no trace in an answer. Only a model can tell of it.
const hasNews = ({ played, asked, options }) => Boolean(played || asked || options);

function plainRow(unit) {
  const name = data.keyNames[unit];
  return { unit, badge: name ? [...name][0].toUpperCase() : unit, amount: name };
}

// A player with more rows than this shows only the turn's own, in a list that scrolls.
const fewRows = 5;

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
    const rest = html("div", { class: "rest" });
    const many = rows[player].size > fewRows, count = html("p", { class: "count" });
    cards[player] = { measure, forfeit, rest, many, count };
    byId("sides").append(html("section", { class: `side card side${player}` },
      html("h3", { class: data.names[player].length > 28 ? "long" : "" },
        html("bdi", {}, playerLabel(player)), players.length > 1 && measure),
      many && count, html("div", { class: many ? "many" : "" }, [...rows[player].values()], rest), forfeit));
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

function showRest(element, { rest = [], askedRest = [] }) {
  const list = (orders, look) => orders.map(order => sketch("bdi", { class: look }, order));
  redraw(element,
    rest.length > 0 && sketch("p", {}, "Without a decision: ", list(rest, "order")),
    sketch("p", {}, list(askedRest.filter(order => !rest.includes(order)), "advice")));
}

function showPlayers(index, width) {
  const frame = data.frames[index];
  for (const player of players) {
    const units = unitsOf(frame, player), { measure, forfeit, rest, many, count } = cards[player];
    for (const [unit, row] of rows[player]) {
      const shown = units.find(other => other.unit === unit);
      row.toggleAttribute("hidden", many && !shown);
      if (row.hidden) continue;
      setPressed(row, isSelected(player, unit));
      showRow(row, shown ?? { ...plainRow(unit), gone: true }, activeUnit(frame, player, unit), many ? width - 12 : width);
    }
    const decisions = units.filter(({ unit }) => activeUnit(frame, player, unit)).length;
    if (many) redraw(count, decisions === 1 ? "1 decision" : `${decisions} decisions`);
    showRest(rest, frame.sides[player]);
    redraw(measure, frame.sides[player].measure);
    forfeit.hidden = index + 1 !== data.results[player].faultTurn;
  }
}

