// The neighbour explorer. A view is a space under a measure. A list is [word, contexts, neighbours, scores, reasons].

function explorer({ names, glosses, views, start }) {
  const search = searcher(names, glosses);
  const box = wordBox(show);
  const choice = menu(views.map((view) => view.name), show);
  const panel = answerPanel();
  const note = make("p", { class: "note" });
  for (const view of views) view.held = new Map(view.lists.map((list) => [list[0], list]));

  const label = (word) => glossed(names[word], glosses[word]);
  const wordLink = (word) =>
    link(label(word), () => {
      box.value = names[word];
      show();
    });
  const links = (words) => joined(words.slice(0, 8).map(wordLink));
  const texts = (words) => words.map(label).join(", ");

  function* table(view, [word, contexts, neighbours, scores, reasons]) {
    yield line(bold(label(word)), contexts.length ? ` occurs with: ${texts(contexts)}` : "");
    const headings = ["neighbour", view.score, ...(view.explained ? ["strongest shared contexts"] : [])];
    const rows = neighbours.map((other, i) => {
      const cells = [wordLink(other), scores[i].toFixed(2), ...(view.explained ? [texts(reasons[i])] : [])];
      return make("tr", {}, cells.map((cell) => make("td", {}, cell)));
    });
    yield make("table", {}, make("tr", {}, headings.map((text) => make("th", { scope: "col" }, text))), rows);
  }

  // A word with no list of its own may still stand in those of others.
  function* outside(view, text, word) {
    const fault = view.faults.find(([name]) => folded(name) === folded(text));
    const shown = bold(word === undefined ? text : label(word));
    if (fault) yield line(fault[1]);
    else if (view.complete) yield line(shown, " has no vector in this space.");
    else {
      yield line(shown, ` is not among the ${counted(view.lists.length, "word")} whose neighbours are stored here.`);
      const call = make("code", {}, `explorer(space, ${JSON.stringify(names[word] ?? text)})`);
      yield line("To look it up in the whole space, make it the word of this cell, and run that: ", call);
    }
    const having = (fits) => view.lists.filter(fits).map(([other]) => other);
    const near = having(([, , neighbours]) => neighbours.includes(word));
    const around = having(([, contexts, , , reasons]) => [...contexts, ...reasons.flat()].includes(word));
    if (near.length) yield line("It is a neighbour of ", links(near), ".");
    if (around.length) yield line("It is a context of ", links(around), ".");
  }

  function* describe(view, text) {
    if (!text) return yield line("Type a word.");
    const { whole, part, near } = search(text);
    const held = (words) => words.filter((word) => view.held.has(word));
    const word = names[whole[0]] === text ? whole[0] : (held(whole)[0] ?? whole[0]);
    const others = whole.filter((other) => other !== word);
    if (others.length) yield line("Also found: ", links(others));
    if (view.held.has(word)) return yield* table(view, view.held.get(word));
    const [verdict, ...advice] = outside(view, text, word);
    const guesses = [...new Set([...near.slice(0, 4), ...held(part), ...part])];
    yield* [verdict, ...(guesses.length ? [line("Did you mean ", links(guesses), "?")] : []), ...advice];
  }

  function show() {
    const view = views[choice.selectedIndex];
    answer(panel, describe(view, box.value.trim()));
    note.textContent = `Stored: ${view.lists.length.toLocaleString("en")} of ${counted(view.size, "word")}`;
  }

  box.value = start;
  show();
  const controls = [make("label", {}, "Word", box), views.length > 1 ? make("label", {}, "Space", choice) : [], note];
  const heading = make("div", { class: "controls" }, controls);
  return make("section", { class: "neighbours", "aria-label": "Neighbour explorer" }, heading, panel);
}
