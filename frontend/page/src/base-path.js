/**
 * The path that the service is under, such as "/bobing", or "" at the root of a site.
 * The server loads this file from BASE_PATH/assets/.
 */
export const BASE_PATH = new URL("..", import.meta.url).pathname.slice(0, -1);

/** The page's address without the base path, which a visit that bypasses the proxy may lack. */
export function currentPath() {
  const { pathname } = location;
  return `${pathname}/`.startsWith(`${BASE_PATH}/`) ? pathname.slice(BASE_PATH.length) : pathname;
}
