/**
 * The address, whose part after the # names a place, and in a link also holds a token.
 * The browser does the navigating. Each entry of the tab's history keeps its session's token.
 */

/**
 * A page is the home, or one that it leads to.
 * @typedef {{game?: number, match?: number, page?: string}} Place
 */

const WHOLE_TOKEN = /^[\w-]+\.[\w-]{43}/; // A key, and a signature of this length.

export function addressFields() {
  return new URLSearchParams(location.hash.slice(1));
}

/** @returns {Place} */
export function currentPlace() {
  const fields = addressFields();
  const idOf = (/** @type {string} */ name) =>
    Number(/^\d{1,15}/.exec(fields.get(name) ?? "")?.[0]) || undefined;
  return { game: idOf("game"), match: idOf("match"), page: fields.get("page") ?? undefined };
}

/**
 * Moves a link's token out of the address, so that sharing the address gives nothing away.
 * It stays in the tab's history as `link` until its player has said that it is theirs.
 * @returns {{link?: string, token?: string, isCutShort: boolean}}
 */
export function takeTokens() {
  const typed = addressFields().get("token");
  const link = WHOLE_TOKEN.exec(typed ?? "")?.[0];
  if (typed !== null) history.replaceState({ link }, "", addressOf(currentPlace()));
  return { ...history.state, isCutShort: typed !== null && !link };
}

/** @param {string} [token] */
export function keepToken(token) {
  history.replaceState({ token }, "");
}

export function forgetPlace() {
  history.replaceState(null, "", "#");
}

/**
 * Puts the place in the address, so that a reload returns to it, and Back to the one before.
 * @param {Place} place
 */
export function rememberPlace(place) {
  const address = addressOf(place);
  // An address that names no place, or whatever led to a match, would only lead here again.
  const namesAPlace = Object.values(currentPlace()).some(Boolean);
  const canGoBack = namesAPlace && location.hash !== address && !place.match;
  if (canGoBack) history.pushState(history.state, "", address);
  else history.replaceState(history.state, "", address);
}

/** @param {Place} place */
function addressOf({ game, match }) {
  if (match) return `#match=${match}`;
  return game ? `#game=${game}` : "#";
}
