// The turns worth a look: where the value fell most, and where the asked agent disagrees most.
const markKinds = { fall: "Value fell (V)", disagreement: "Disagrees (D)" };
const marks = data.marks.sort((a, b) => a.turn - b.turn);

// jumpToMark goes to the next mark of a kind, or the one before, and on round the ends.
function jumpToMark(kind, backwards) {
  const turns = marks.filter(mark => mark.kind === kind).map(mark => mark.turn - 1), now = frameIndex();
  if (backwards) turns.reverse();
  if (turns.length > 0) seek(turns.find(index => backwards ? index < now : index > now) ?? turns[0]);
}

function setUpMarks() {
  for (const mark of marks) {
    const look = `${mark.kind} side${mark.player}`;
    mark.button = html("button", { class: look, title: `${playerLabel(mark.player)}: ${mark.text}` }, mark.turn);
    mark.button.onclick = () => seek(mark.turn - 1);
    byId("ticks").append(html("i", { class: look, style: `left:${100 * (mark.turn - 1) / Math.max(last, 1)}%` }));
  }
  byId("marks").hidden = marks.length === 0;
  byId("marks").prepend(...Object.entries(markKinds).flatMap(([kind, title]) => {
    const buttons = marks.filter(mark => mark.kind === kind).map(mark => mark.button);
    return buttons.length > 0 ? [html("div", {}, html("h2", { class: kind }, title), html("nav", {}, buttons))] : [];
  }));
}

function showMarks(index) {
  for (const mark of marks) setPressed(mark.button, mark.turn === index + 1);
  const here = marks.filter(mark => mark.turn === index + 1);
  byId("why").hidden = here.length === 0;
  redraw(byId("why"), here.map(mark =>
    sketch("p", { class: `side${mark.player}` }, players.length > 1 && `P${mark.player}: `, mark.text)));
}

