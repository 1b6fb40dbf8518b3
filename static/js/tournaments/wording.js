// Where a tournament stands, and what comes next for one player.

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string>} */
const SUFFIXES = { one: "st", two: "nd", few: "rd", other: "th" };

/** @param {number} points */
export function pointsText(points) {
  return points % 1 ? `${Math.floor(points) || ""}½` : `${points}`;
}

/** @param {number} points */
export function scoreWords(points) {
  return `${pointsText(points)} ${points === 1 ? "point" : "points"}`;
}

/** @param {Wire.OverviewMessage} tournament */
export function stageWords(tournament) {
  const { status, format, round, rounds, starts_at, next_round_at, games_left } = tournament;
  if (status === "finished") return "Finished";
  if (status === "waiting") return starts_at ? "Starts in" : "Waiting to start";
  if (tournament.paused_at) return "Paused";
  if (format === "arena") return "Time left";
  if (next_round_at) return `Round ${round + 1} starts in`;
  return games_left ? `Round ${round} of ${rounds}` : `Round ${round} is over`;
}

/** @param {Wire.Entry} entry */
export function rankWords({ rank, of, points }) {
  const score = scoreWords(points);
  return rank ? `You are ${rank}${SUFFIXES[ORDINALS.select(rank)]} of ${of}, with ${score}.` : "";
}

/**
 * @param {Wire.OverviewMessage} tournament
 * @param {Wire.Entry} entry
 * @param {string | null} room
 */
export function nextWords(tournament, { state, opponent, bye }, room) {
  const { status, format, games_left, manual, round, rounds } = tournament;
  if (status === "finished") return "";
  if (state === "removed") return "You have been removed from this tournament.";
  if (room) return `You are playing ${opponent}.`;
  if (state !== "active") return "You are not being paired. Come back when you are ready.";
  if (status === "waiting") return "You are in. Keep this page open, and your game will open here.";
  if (tournament.paused_at) return "The organiser has paused the tournament.";
  if (opponent) return `Next you play ${opponent}.`;
  if (format === "arena") return "Finding your next opponent…";
  const left = games_left === 1 ? "1 game is" : `${games_left} games are`;
  if (games_left) return `${bye ? "You have a bye. " : ""}${left} still to finish in this round.`;
  return manual && round !== rounds ? "The organiser will start the next round." : "Get ready.";
}
