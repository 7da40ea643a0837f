// The link that this page was opened with. At a public address its token follows the #, which a
// browser never sends, so no proxy can log it. There the tab remembers it, for the GM's pages each
// put their own name after the #.

const AFTER_HASH = /^#\/t\/([\w-]*)(\/.*)?/;
const inPath = location.pathname.match(/^\/t\/(.+)/)?.[1];
const afterHash = () => location.hash.match(AFTER_HASH)?.[1];

/** @type {string} */
export const token = inPath ?? afterHash() ?? sessionStorage.token ?? "";
if (!inPath) sessionStorage.token = token;

/** Whether the address now holds another link, which only a reload can open. */
export const isAnotherLink = () => !inPath && (afterHash() ?? token) !== token;

/** Leave only the page's name after the #. */
export function dropTokenFromHash() {
  const found = location.hash.match(AFTER_HASH);
  if (found) history.replaceState(null, "", `#${found[2] ?? "/"}`);
}

/**
 * The address of a link at this table, in the form of this page's own.
 * @type {(token: string, page?: string) => string}
 */
export const linkAddress = (token, page = "") =>
  inPath ? `/t/${token}${page}` : `/#/t/${token}${page.slice(1)}`;
