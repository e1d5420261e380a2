// A decision's options: the orders that the model or the asked agent considered, the best first.
const hasOptions = data.frames.some(frame => frame.sides.some(side => side.units?.some(unit => unit.options)));

const optionsOf = unit => (unit.options ?? []).map(([order, name, chance, actions, tries, merit]) => ({
  order, chance, tries, merit, count: actions?.length,
  names: data.actions && actions?.length > 1 && actions.map(action => data.actions[action]).join(" + "),
  label: [name, order].filter(Boolean).join(" → "),
}));

function signed(v, places = 2) {
  const size = Math.abs(v).toFixed(places);
  return (v < 0 && Number(size) > 0 ? "−" : "+") + size;
}

// listed adds the order that was played, if no action comes to it, and says which options must always show.
function listed(unit) {
  const all = optionsOf(unit), is = order => option => option.label === order;
  if (all.length > 0 && unit.played && !all.some(is(unit.played))) {
    all.push({ order: unit.played, label: unit.played, chance: null, outside: true });
  }
  const favourite = all.reduce((best, option) => option.chance > (best?.chance ?? 0) ? option : best, null);
  return all.map(option => {
    const marks = { played: is(unit.played)(option), favourite: option === favourite, advised: is(unit.asked)(option) };
    const look = Object.keys(marks).filter(mark => marks[mark]).join(" ");
    return { ...option, look, always: marks.played || marks.favourite };
  });
}

// chips shows the played order and the model's favourite, and as many more as fit on a line.
// Their letters are all of one width.
function chips(unit, width) {
  const letter = 6.7, padding = 21, star = 14;
  const all = listed(unit).map(option => {
    const label = option.label + (option.count > 1 ? ` ×${option.count}` : "");
    const figures = [option.chance !== null && percent(option.chance), option.tries && signed(option.merit)];
    const text = option.outside ? "unrated" : figures.filter(Boolean).join(" ");
    return { ...option, label, text, size: letter * (label + text).length + padding };
  });
  width -= all.reduce((sum, option) => sum + (option.always ? option.size : 0), star);
  return all.filter(option => option.always || (width -= option.size) >= 0).map(({ look, chance, label, text }) =>
    sketch("span", { class: look, style: `--level:${100 * chance}%` }, sketch("bdi", {}, label), sketch("b", {}, text)));
}

// The table is about the selected unit or, if only one moves, about that.
function detailed(frame) {
  const active = players.flatMap(player => (frame.sides[player].units ?? []).map(unit => ({ player, unit })));
  return active.find(({ player, unit }) => isSelected(player, unit.unit)) ?? (active.length === 1 && active[0]);
}

const badgeOf = (frame, player, { unit }) =>
  sketch("span", { class: "badge" }, (unitsOf(frame, player).find(other => other.unit === unit) ?? plainRow(unit)).badge);

const tableRows = 10;

function showOptions(index) {
  const frame = data.frames[index], { player, unit } = detailed(frame) || {};
  if ((byId("options").hidden = !unit?.options)) return;
  const all = listed(unit), searched = all.some(option => option.tries), { line } = frame.sides[player];
  const shown = all.filter((option, i) => state.allOptions || i < tableRows || option.look);
  const alone = players.length === 1 && rows[0].size === 1;
  const row = (tag, attributes, first, chance, ...search) => sketch("tr", attributes,
    [first, ...judged ? [chance] : [], ...searched ? search : []].map(cell => sketch(tag, {}, cell)));
  byId("options").className = `card side${player}`;
  byId("more").hidden = all.length <= tableRows;
  redraw(byId("more"), state.allOptions ? "Show fewer" : `Show all ${all.length}`);
  redraw(byId("weighed"),
    sketch("h2", {}, "Options", !alone && [" of ", badgeOf(frame, player, unit)]),
    sketch("table", {},
      row("th", {}, "Order", "Network", "Tries", "Merit"),
      shown.map(option => row("td", { class: option.look },
        [sketch("bdi", {}, option.label), option.count > 1 && sketch("small", {}, option.names || `${option.count} candidates`)],
        option.outside ? "unrated" : option.chance !== null && percent(option.chance),
        option.tries, option.tries && signed(option.merit, 3)))),
    line && sketch("p", { id: "line" }, "Expected line, with the other side in brackets: ", line));
}

