// The tab's title, led by the number of games in which it is the visitor's turn.

let words = document.title;
let count = 0;

/** @param {string} text */
export function setTitle(text) {
  words = text;
  const title = count ? `(${count}) ${words}` : words;
  if (document.title !== title) document.title = title;
}

/** @param {number} turns */
export function countInTitle(turns) {
  count = turns;
  setTitle(words);
}
