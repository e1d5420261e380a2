// Puts the parts together, and gives the game's drawing the moment to draw.
const room = { scale: 1, chips: 0 }; // the pixels to a unit of the board, and in a row of chips
const leastLetter = 9; // pixels

// placed keeps the moves whose orders end in two numbers, and adds those as `at`.
const placed = moves => moves.flatMap(move => {
  const found = /(\d+) (\d+)$/.exec(move.order ?? "");
  return found ? [{ ...move, at: [Number(found[1]), Number(found[2])] }] : [];
});

// view is described in docs/drawing.md.
function view() {
  const index = frameIndex(), frame = data.frames[index], fog = data.dump ? 0 : state.fog;
  const active = players.flatMap(player => (frame.sides[player].units ?? []).map(unit => ({ player, ...unit })));
  // A selection narrows the aims to that unit, on the turns when it moves.
  const selected = active.filter(({ player, unit }) => isSelected(player, unit));
  const aiming = !state.aims ? [] : selected.length > 0 ? selected : active.filter(u => (fog ?? u.player) === u.player);
  return {
    index, share: state.time - index, scene: frame.scene, next: data.frames[Math.min(index + 1, last)].scene,
    fog, scale: room.scale, isSelected,
    played: placed(active.map(({ player, unit, played }) => ({ player, unit, order: played }))),
    asked: placed(aiming.map(({ player, unit, asked }) => ({ player, unit, order: asked }))),
    aims: placed(aiming.flatMap(({ player, unit, options }) => optionsOf({ options })
      .filter(option => option.chance !== null).map(({ order, chance }) => ({ player, unit, order, chance })))),
  };
}

function showBoard() {
  drawing.draw(view());
  const now = 100 * state.time / Math.max(last, 1) + "%";
  for (const cursor of document.querySelectorAll(".cursor")) cursor.style.translate = now;
}

function showAll() {
  const index = frameIndex();
  showPanes(index); // first, as it measures the page before the rest has disturbed it
  skipUnseen();
  showTip("");
  showBoard();
  showControls(index);
  showPlayers(index, room.chips);
  showOutcome(index);
  showEvents(index);
  showOptions(index);
  showFeatures(index);
  showMarks(index);
  showReadings(index);
  writeAddress();
}

function measure() {
  const board = byId("board"), { width, height } = board.viewBox.baseVal ?? {};
  room.scale = Math.min(board.clientWidth / width, board.clientHeight / height);
  if (!(room.scale > 0 && room.scale < Infinity)) room.scale = 1; // hidden, or without a viewBox
  board.style.setProperty("--legible", leastLetter / room.scale + "px");
  room.chips = byId("sides").clientWidth - 61; // the padding of the card and the row, and the badge
}

addEventListener("error", event => {
  byId("broken").hidden = false;
  byId("broken").textContent = "The page's script failed: " + event.message;
});
drawing.setUp?.(byId("board"), data.frames.map(frame => frame.scene));
for (const plot of document.querySelectorAll(".plot")) plot.append(html("i", { class: "cursor" }));
setUpPlayers();
setUpOutcome();
setUpPanes();
setUpFeatures();
setUpMarks();
setUpSight();
setUpTips();
setUpControls();
measure();
readAddress();
addEventListener("hashchange", readAddress);
addEventListener("resize", () => {
  measure();
  showAll();
});
