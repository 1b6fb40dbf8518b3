// How terms and ratings are put into words.

/** @typedef {{initial: number, increment: number}} Clock */
/** @typedef {{variant: string, title: string, clock: Clock | null, rated: boolean}} Terms */
/** @typedef {{points: number, provisional: boolean}} Rating */

/** @param {Terms} terms */
export function termsText({ title, clock, rated }) {
  const initial = clock && (clock.initial % 60 ? `${clock.initial}s` : clock.initial / 60);
  return [title, clock && `${initial}+${clock.increment}`, rated && "Rated"]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Rating} rating */
export function ratingText({ points, provisional }) {
  return `${points}${provisional ? "?" : ""}`;
}
