// Finding words by what was typed: whole, by a part of a word or of its gloss, or by a near spelling.

const folded = (text) => text.normalize("NFKC").toLowerCase().replaceAll("’", "'").trim().replace(/\s+/g, " ");
const unaccented = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("ı", "i");

// The ways to name a word, from the closest to the loosest.
function namesOf(word, gloss) {
  const own = folded(word);
  const both = [own.replace(/^[^\s:]+:(?=.)/, ""), folded(gloss ?? "")]; // without a language tag
  const senses = both.flatMap((text) => text.split(/\s*[/,;()]\s*/));
  const pieces = senses.flatMap((sense) => sense.split(" "));
  return [[own, folded(glossed(word, gloss))], both, senses, pieces].map((names) => names.filter(Boolean));
}

// Insertions, deletions, replacements and swaps of two adjacent letters.
function edits(a, b) {
  const table = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = (table[i] = [i]);
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(table[i - 1][j] + 1, row[j - 1] + 1, table[i - 1][j - 1] + (a[i - 1] !== b[j - 1]));
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      if (swapped) row[j] = Math.min(row[j], table[i - 2][j - 2] + 1);
    }
  }
  return table[a.length][b.length];
}

// A function from a typed text to the numbers of the words that it names: `whole`, in `part`, or `near`ly.
function searcher(words, glosses) {
  const names = words.map((word, i) => namesOf(word, glosses[i]));
  const plain = names.map((levels) => [...new Set(levels.flat().map(unaccented))]);
  const ranked = (score) =>
    words
      .map((_, i) => [score(i), i])
      .filter(([found]) => found < Infinity)
      .sort((a, b) => a[0] - b[0])
      .map(([, i]) => i);
  return (typed) => {
    const text = folded(typed);
    const bare = unaccented(text);
    const slips = bare.length < 3 ? 0 : bare.length < 6 ? 1 : 2;
    const level = (i) => names[i].findIndex((found) => found.includes(text)) + 1 || Infinity;
    const whole = ranked((i) => (words[i] === typed.trim() ? 0 : level(i)));
    const within = (name) => (name.includes(bare) ? name.length + 100 * name.indexOf(bare) : Infinity);
    const part = ranked((i) => (level(i) < Infinity ? Infinity : Math.min(...plain[i].map(within))));
    if (whole.length) return { whole, part: bare.length > 3 ? part : [], near: [] };
    const apart = (name) => (Math.abs(name.length - bare.length) > slips ? Infinity : edits(name, bare));
    const distances = plain.map((found) => Math.min(...found.map(apart)));
    const least = distances.reduce((a, b) => Math.min(a, b), slips);
    return { whole, part, near: ranked((i) => (distances[i] === least ? 0 : Infinity)) };
  };
}
