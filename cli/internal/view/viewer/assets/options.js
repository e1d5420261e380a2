// A unit's options: the orders that the model or the asked agent considered, the best first.
const hasOptions = data.frames.some(frame => frame.sides.some(side => side.units?.some(unit => unit.options)));

const optionsOf = unit => (unit.options ?? []).map(([order, idle, chance, actions, tries, merit]) => ({
  order, idle, chance, tries, merit,
  actions: (actions ?? []).map(action => data.actions[action]),
  label: idle ? `${idle} → ${order}` : order,
}));

function signed(v, places = 2) {
  const size = Math.abs(v).toFixed(places);
  return (v < 0 && Number(size) > 0 ? "−" : "+") + size;
}

const optionClass = ({ order, idle }, unit) =>
  [!idle && order === unit.played && "played", !idle && order === unit.asked && "advised"].filter(Boolean).join(" ");

// chips shows as many options as fit on a line. Their letters are all of one width.
function chips(unit, width) {
  const letter = 6.7, padding = 21, shown = [];
  for (const option of optionsOf(unit)) {
    const label = option.label + (option.actions.length > 1 ? ` ×${option.actions.length}` : "");
    const figures = [option.chance !== null && percent(option.chance), option.tries && signed(option.merit)];
    const text = figures.filter(Boolean).join(" ");
    width -= letter * (label + text).length + padding;
    if (width < 0 && shown.length > 0) break;
    const look = { class: optionClass(option, unit), style: `--level:${100 * option.chance}%` };
    shown.push(sketch("span", look, sketch("bdi", {}, label), sketch("b", {}, text)));
  }
  return shown;
}

// The table is about the selected unit or, if only one moves, about that.
function detailed(frame) {
  const active = players.flatMap(player => (frame.sides[player].units ?? []).map(unit => ({ player, unit })));
  return active.find(({ player, unit }) => isSelected(player, unit.unit)) ?? (active.length === 1 && active[0]);
}

const tableRows = 10;

function showOptions(index) {
  const frame = data.frames[index], { player, unit } = detailed(frame) || {};
  if ((byId("options").hidden = !unit?.options)) return;
  const all = optionsOf(unit), searched = all.some(option => option.tries), { line } = frame.sides[player];
  const listed = all.filter((option, i) => state.allOptions || i < tableRows || optionClass(option, unit));
  const badge = unitsOf(frame, player).find(other => other.unit === unit.unit)?.badge ?? unit.unit;
  const alone = players.length === 1 && rows[0].size === 1;
  const row = (tag, attributes, first, chance, ...search) => sketch("tr", attributes,
    [first, ...judged ? [chance] : [], ...searched ? search : []].map(cell => sketch(tag, {}, cell)));
  byId("options").className = `card side${player}`;
  byId("more").hidden = all.length <= tableRows;
  redraw(byId("more"), state.allOptions ? "Show fewer" : `Show all ${all.length}`);
  redraw(byId("weighed"),
    sketch("h2", {}, "Options", !alone && [" of ", sketch("span", { class: "badge" }, badge)]),
    sketch("table", {},
      row("th", {}, "Order", "Network", "Tries", "Merit"),
      listed.map(option => row("td", { class: optionClass(option, unit) },
        [sketch("bdi", {}, option.label), option.actions.length > 1 && sketch("small", {}, option.actions.join(" + "))],
        option.chance !== null && percent(option.chance), option.tries, option.tries && signed(option.merit, 3)))),
    line && sketch("p", { id: "line" }, "Expected line, with the opponent in brackets: ", line));
}

