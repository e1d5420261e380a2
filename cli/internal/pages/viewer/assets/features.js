// What the network reads for a decision. It comes compressed, and is opened with its card.
let sights = null;

async function openFeatures() {
  const bytes = Uint8Array.from(atob(data.features), letter => letter.charCodeAt(0));
  sights = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  showFeatures(frameIndex());
}

function setUpFeatures() {
  byId("features").ontoggle = () => data.features && !sights ? openFeatures() : showFeatures(frameIndex());
}

function showFeatures(index) {
  if (!byId("features").open) return;
  const frame = data.frames[index], { player, unit } = detailed(frame) || {};
  const { facts, candidates } = sights?.[`${index}.${player}.${unit?.unit}`] ?? {};
  const table = rows => sketch("table", {}, rows.map(row => sketch("tr", {}, row.map(cell => sketch("td", {}, cell)))));
  const deciding = frame.sides.some(side => side.units);
  redraw(byId("seen"),
    !unit && sketch("p", {}, deciding ? "Select a row that has a decision." : "Nobody decides here."),
    unit && sketch("h3", { class: `side${player}` },
      `${data.featureSet}, for `, sketch("bdi", {}, playerLabel(player)), " ", badgeOf(frame, player, unit)),
    facts && table(facts),
    candidates && [sketch("h3", {}, "Candidates"), table(candidates)],
    unit && !data.allFeatures &&
      sketch("p", {}, `The page has no room for all of them: see broadside replay -turn ${index + 1} -features.`));
}

