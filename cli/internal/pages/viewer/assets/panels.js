// The cards beside the board: the outcome, the turn's events, the charts' readings and the bots' text.
function showOutcome(index) {
  byId("outcome").hidden = index !== data.turns;
}

function setUpOutcome() {
  const { winners, results } = data, alone = players.length === 1;
  const name = player => html("bdi", {}, playerLabel(player)); // apart, as a name may run right to left
  const headline = winners.length === 0 ? [name(0), " loses"] : winners.length === 1 ? [name(winners[0]), " wins"]
    : winners.length === players.length ? "A draw" : `A draw between P${winners.join(" and P")}`;
  const row = (tag, attributes, ...cells) =>
    html("tr", attributes, cells.slice(alone ? 1 : 0).map(cell => html(tag, {}, cell)));
  const byRank = [...players].sort((a, b) => results[a].rank - results[b].rank);
  refill(byId("outcome"), html("b", {}, headline),
    html("table", {}, row("th", {}, "Rank", "Player", "Score"),
      byRank.map(player => row("td", { class: `side${player}` }, results[player].rank, name(player), results[player].score))),
    results.map(({ fault, faultTurn }, player) =>
      fault && html("p", { class: `side${player}` }, name(player), ` forfeited on turn ${faultTurn}: `, fault)));
}

const hasEvents = data.frames.some(frame => frame.events);

function showEvents(index) {
  const { events = [] } = data.frames[index];
  byId("events").hidden = !hasEvents;
  redraw(byId("events"),
    sketch("h2", {}, index === 0 ? "Nothing has happened yet" : `What turn ${index} did`),
    events.length === 0 && data.results.some(({ faultTurn }) => faultTurn === index) && sketch("p", {}, "A player forfeited."),
    events.map(({ Player, Text }) => sketch("p", { class: `side${Player}` }, Text)));
}

// A chart's id names its field. A player who waits keeps its last reading.
function showReadings(index) {
  for (const chart of document.querySelectorAll(".chart")) {
    chart.querySelectorAll("output").forEach((output, player) => {
      const known = data.frames.slice(0, index + 1).findLast(frame => frame.sides[player][chart.id] !== undefined);
      const reading = known?.sides[player][chart.id];
      redraw(output, known && (chart.id === "value" ? signed(reading) : Number(reading.toFixed(1))));
    });
  }
}

const panes = [];

// A pane keeps the place that it was scrolled to, even through a turn with less text.
function addPane(card, player, field, heading) {
  if (!data.frames.some(frame => frame.sides[player][field])) return;
  const text = html("pre", { class: `${field} side${player}`, tabindex: 0 });
  card.hidden = false;
  card.append(html("h3", { class: `side${player}` }, heading, html("bdi", {}, playerLabel(player))), text);
  const pane = { card, text, player, field, wanted: 0, shown: 0, scrolled: false };
  text.onscroll = () => {
    pane.scrolled = true;
    text.classList.remove("part"); // a skipped pane cannot tell or keep its place
  };
  panes.push(pane);
}

function setUpPanes() {
  for (const player of players) {
    addPane(byId("stderr"), player, "stderr", "Written by ");
    addPane(byId("protocol"), player, "input", "Input of ");
    addPane(byId("protocol"), player, "answer", "Answer of ");
  }
  for (const card of [byId("stderr"), byId("protocol")]) card.ontoggle = () => showPanes(frameIndex());
}

function showPanes(index) {
  const scrolled = panes.filter(pane => pane.scrolled && pane.card.open); // asking where one is costs a layout
  for (const pane of scrolled) if (pane.text.scrollTop !== pane.shown) pane.wanted = pane.text.scrollTop;
  for (const { text, player, field } of panes) {
    redraw(text, [data.frames[index].sides[player][field] ?? []].flat().join("\n"));
  }
  for (const pane of scrolled) {
    pane.text.scrollTop = pane.wanted;
    pane.shown = pane.text.scrollTop;
  }
}

